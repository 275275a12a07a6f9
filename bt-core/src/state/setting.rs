//! Counts, durations and flags: a literal lives in the type, anything else in the node.

use core::time::Duration;

use bt_macros::tick_path;

use crate::archive::{Archive, Wire};
use crate::protocol::{Reads, Writes};

#[tick_path]
pub trait Setting<C, L>: Current {
    /// Called when the node starts a run.
    fn refresh(&mut self, _: &mut C, _: &mut L) {}
}

/// The part of a setting that needs no context.
pub trait Current {
    type Value: Wire + Copy;

    fn get(&self) -> Self::Value;

    /// Gives the value in the snapshot. Every setting is saved, so that a literal can become a closure, but only a closure's
    /// is restored.
    fn transfer(&mut self, archive: &mut Archive<'_>) -> Self::Value {
        archive.exchange(self.get())
    }
}

#[derive(Clone)]
pub struct FixedCount<const COUNT: u32>;

impl<C, L, const COUNT: u32> Setting<C, L> for FixedCount<COUNT> {}

#[tick_path]
impl<const COUNT: u32> Current for FixedCount<COUNT> {
    type Value = u32;

    fn get(&self) -> u32 {
        COUNT
    }
}

/// The count without a limit.
#[derive(Clone)]
pub struct Forever;

impl<C, L> Setting<C, L> for Forever {}

#[tick_path]
impl Current for Forever {
    type Value = Option<u32>;

    fn get(&self) -> Option<u32> {
        None
    }
}

#[derive(Clone)]
pub struct FixedDuration<const SECONDS: u64, const NANOSECONDS: u32>;

impl<C, L, const SECONDS: u64, const NANOSECONDS: u32> Setting<C, L> for FixedDuration<SECONDS, NANOSECONDS> {}

#[tick_path]
impl<const SECONDS: u64, const NANOSECONDS: u32> Current for FixedDuration<SECONDS, NANOSECONDS> {
    type Value = Duration;

    fn get(&self) -> Duration {
        const { Duration::new(SECONDS, NANOSECONDS) }
    }
}

#[derive(Clone)]
pub struct FixedFlag<const FLAG: bool>;

impl<C, L, const FLAG: bool> Setting<C, L> for FixedFlag<FLAG> {}

#[tick_path]
impl<const FLAG: bool> Current for FixedFlag<FLAG> {
    type Value = bool;

    fn get(&self) -> bool {
        FLAG
    }
}

/// An `f32` with these bits.
#[derive(Clone)]
pub struct FixedReal<const BITS: u32>;

impl<C, L, const BITS: u32> Setting<C, L> for FixedReal<BITS> {}

#[tick_path]
impl<const BITS: u32> Current for FixedReal<BITS> {
    type Value = f32;

    fn get(&self) -> f32 {
        f32::from_bits(BITS)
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

impl<C, L, const SUCCESS: u8, const SKIPS_SUCCEED: bool, const FAILURE: u8> Setting<C, L>
    for FixedQuorum<SUCCESS, SKIPS_SUCCEED, FAILURE>
{
}

#[tick_path]
impl<const SUCCESS: u8, const SKIPS_SUCCEED: bool, const FAILURE: u8> Current
    for FixedQuorum<SUCCESS, SKIPS_SUCCEED, FAILURE>
{
    type Value = Quorum;

    fn get(&self) -> Quorum {
        Quorum { success: SUCCESS, skips_succeed: SKIPS_SUCCEED, failure: FAILURE }
    }
}

impl Wire for Quorum {
    type Bytes = [u8; 3];

    fn to_bytes(&self) -> [u8; 3] {
        [self.success, self.skips_succeed.into(), self.failure]
    }

    fn from_bytes([success, skips_succeed, failure]: [u8; 3]) -> Option<Self> {
        Some(Self { success, skips_succeed: bool::from_bytes([skips_succeed])?, failure })
    }
}

/// An expression, evaluated when the tree was built. It is aligned as a timer is, to save padding.
#[derive(Clone)]
#[repr(C, packed(4))]
pub struct Stored<T: Copy>(pub T);

impl<C, L, T: Wire + Copy> Setting<C, L> for Stored<T> {}

#[tick_path]
impl<T: Wire + Copy> Current for Stored<T> {
    type Value = T;

    fn get(&self) -> T {
        self.0
    }
}

/// `Default`, for a `const fn`.
pub trait Blank: Copy {
    const BLANK: Self;
}

macro_rules! blank {
    ($($Type:ty = $value:expr),+) => { $(impl Blank for $Type { const BLANK: Self = $value; })+ };
}

blank!(u32 = 0, Option<u32> = None, bool = false, f32 = 0.0, Duration = Duration::ZERO);
blank!(Quorum = Quorum { success: 0, skips_succeed: false, failure: 0 });

/// A closure over the context, with what it gave at the start of this run. It may change the context if `WRITES`.
#[derive(Clone)]
pub struct Sampled<T: Copy, F, const WRITES: bool = false> {
    value: Stored<T>,
    source: F,
}

#[tick_path]
impl<T: Blank, F, const WRITES: bool> Sampled<T, F, WRITES> {
    pub const fn new(source: F) -> Self {
        Self { value: Stored(T::BLANK), source }
    }
}

impl<T: Blank, F: Default> Default for Sampled<T, F> {
    fn default() -> Self {
        Self::new(F::default())
    }
}

#[tick_path]
impl<C, L, T: Wire + Copy, F: Reads<C, L, T>> Setting<C, L> for Sampled<T, F> {
    fn refresh(&mut self, context: &mut C, locals: &mut L) {
        self.value = Stored(self.source.read(context, locals));
    }
}

#[tick_path]
impl<C, L, T: Wire + Copy, F: Writes<C, L, T>> Setting<C, L> for Sampled<T, F, true> {
    fn refresh(&mut self, context: &mut C, locals: &mut L) {
        self.value = Stored(self.source.write(context, locals));
    }
}

#[tick_path]
impl<T: Wire + Copy, F, const WRITES: bool> Current for Sampled<T, F, WRITES> {
    type Value = T;

    fn get(&self) -> T {
        self.value.0
    }

    fn transfer(&mut self, archive: &mut Archive<'_>) -> T {
        self.value = Stored(archive.exchange(self.get()));
        self.get()
    }
}
