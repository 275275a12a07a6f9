//! Counts, durations and flags: a literal lives in the type, anything else in the node.

use core::time::Duration;

use bt_macros::tick_path;

use crate::protocol::Reads;

#[tick_path]
pub trait Setting<C, L> {
    type Value;

    /// Called when the node starts a run.
    fn refresh(&mut self, _: &C, _: &mut L) {}

    fn get(&self) -> Self::Value;
}

#[derive(Clone)]
pub struct FixedCount<const COUNT: u32>;

#[tick_path]
impl<C, L, const COUNT: u32> Setting<C, L> for FixedCount<COUNT> {
    type Value = u32;

    fn get(&self) -> u32 {
        COUNT
    }
}

/// The count without a limit.
#[derive(Clone)]
pub struct Forever;

#[tick_path]
impl<C, L> Setting<C, L> for Forever {
    type Value = Option<u32>;

    fn get(&self) -> Option<u32> {
        None
    }
}

#[derive(Clone)]
pub struct FixedDuration<const SECONDS: u64, const NANOSECONDS: u32>;

#[tick_path]
impl<C, L, const SECONDS: u64, const NANOSECONDS: u32> Setting<C, L> for FixedDuration<SECONDS, NANOSECONDS> {
    type Value = Duration;

    fn get(&self) -> Duration {
        const { Duration::new(SECONDS, NANOSECONDS) }
    }
}

#[derive(Clone)]
pub struct FixedFlag<const FLAG: bool>;

#[tick_path]
impl<C, L, const FLAG: bool> Setting<C, L> for FixedFlag<FLAG> {
    type Value = bool;

    fn get(&self) -> bool {
        FLAG
    }
}

/// The thresholds of a `parallel`.
#[derive(Clone, Copy, Default)]
pub struct Quorum {
    pub success: u8,
    /// Whether a child counts as a success in a tick that skips it, as for `success = all`.
    pub skips_succeed: bool,
    pub failure: u8,
}

impl Quorum {
    /// The `success` of `parallel_all`, which decides nothing until every child has finished.
    pub const WAIT_FOR_ALL: u8 = 0;
}

#[derive(Clone, Default)]
pub struct FixedQuorum<const SUCCESS: u8, const SKIPS_SUCCEED: bool, const FAILURE: u8>;

#[tick_path]
impl<C, L, const SUCCESS: u8, const SKIPS_SUCCEED: bool, const FAILURE: u8> Setting<C, L>
    for FixedQuorum<SUCCESS, SKIPS_SUCCEED, FAILURE>
{
    type Value = Quorum;

    fn get(&self) -> Quorum {
        self.current()
    }
}

/// A setting's `Quorum`, for code that knows no context.
pub trait Thresholds: Default {
    fn current(&self) -> Quorum;
}

#[tick_path]
impl<const SUCCESS: u8, const SKIPS_SUCCEED: bool, const FAILURE: u8> Thresholds
    for FixedQuorum<SUCCESS, SKIPS_SUCCEED, FAILURE>
{
    fn current(&self) -> Quorum {
        Quorum { success: SUCCESS, skips_succeed: SKIPS_SUCCEED, failure: FAILURE }
    }
}

#[tick_path]
impl<F: Default> Thresholds for Sampled<Quorum, F> {
    fn current(&self) -> Quorum {
        self.value.0
    }
}

/// An expression, evaluated when the tree was built. It is aligned as a timer is, to save padding.
#[derive(Clone)]
#[repr(C, packed(4))]
pub struct Stored<T: Copy>(pub T);

#[tick_path]
impl<C, L, T: Copy> Setting<C, L> for Stored<T> {
    type Value = T;

    fn get(&self) -> T {
        self.0
    }
}

/// A closure over the context, with what it gave at the start of this run.
#[derive(Clone)]
pub struct Sampled<T: Copy, F> {
    value: Stored<T>,
    source: F,
}

#[tick_path]
impl<T: Copy + Default, F> Sampled<T, F> {
    pub fn new(source: F) -> Self {
        Self { value: Stored(T::default()), source }
    }
}

impl<T: Copy + Default, F: Default> Default for Sampled<T, F> {
    fn default() -> Self {
        Self::new(F::default())
    }
}

#[tick_path]
impl<C, L, T: Copy, F: Reads<C, L, T>> Setting<C, L> for Sampled<T, F> {
    type Value = T;

    fn refresh(&mut self, context: &C, locals: &mut L) {
        self.value = Stored(self.source.read(context, locals));
    }

    fn get(&self) -> T {
        self.value.0
    }
}
