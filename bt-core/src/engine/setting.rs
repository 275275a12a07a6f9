//! Counts, durations and flags: a literal lives in the type, anything else in the node.

use core::time::Duration;

use super::Reads;

pub trait Setting<C> {
    type Value;

    /// Called when the node starts a run.
    #[inline(always)]
    fn refresh(&mut self, _: &C) {}

    fn get(&self) -> Self::Value;
}

#[derive(Clone)]
pub struct FixedCount<const COUNT: u32>;

impl<C, const COUNT: u32> Setting<C> for FixedCount<COUNT> {
    type Value = u32;

    #[inline(always)]
    fn get(&self) -> u32 {
        COUNT
    }
}

/// The count without a limit.
#[derive(Clone)]
pub struct Forever;

impl<C> Setting<C> for Forever {
    type Value = Option<u32>;

    #[inline(always)]
    fn get(&self) -> Option<u32> {
        None
    }
}

#[derive(Clone)]
pub struct FixedDuration<const SECONDS: u64, const NANOSECONDS: u32>;

impl<C, const SECONDS: u64, const NANOSECONDS: u32> Setting<C> for FixedDuration<SECONDS, NANOSECONDS> {
    type Value = Duration;

    #[inline(always)]
    fn get(&self) -> Duration {
        const { Duration::new(SECONDS, NANOSECONDS) }
    }
}

#[derive(Clone)]
pub struct FixedFlag<const FLAG: bool>;

impl<C, const FLAG: bool> Setting<C> for FixedFlag<FLAG> {
    type Value = bool;

    #[inline(always)]
    fn get(&self) -> bool {
        FLAG
    }
}

/// An expression, evaluated when the tree was built.
#[derive(Clone)]
pub struct Stored<T>(pub T);

impl<C, T: Copy> Setting<C> for Stored<T> {
    type Value = T;

    #[inline(always)]
    fn get(&self) -> T {
        self.0
    }
}

/// A closure over the context, with what it gave at the start of this run.
#[derive(Clone)]
pub struct Sampled<T, F> {
    value: T,
    source: F,
}

impl<T: Default, F> Sampled<T, F> {
    #[inline(always)]
    pub fn new(source: F) -> Self {
        Self { value: T::default(), source }
    }
}

impl<C, T: Copy, F: Reads<C, T>> Setting<C> for Sampled<T, F> {
    type Value = T;

    #[inline(always)]
    fn refresh(&mut self, context: &C) {
        self.value = self.source.read(context);
    }

    #[inline(always)]
    fn get(&self) -> T {
        self.value
    }
}
