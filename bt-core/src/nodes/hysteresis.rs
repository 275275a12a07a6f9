//! Leaf: a condition with a dead band, for a noisy reading of any `PartialOrd` type.
//!
//! With `on < off` it turns true below `on` and false above `off`. With `on > off` it turns true
//! above `on` and false below `off`. Otherwise, for NaN too, it stays as it was. It starts false,
//! and its state is *kept*.
//!
//! The thresholds may be expressions; if those turn out equal, it reads as `on < off`. A named tree
//! evaluates them on each tick. Either may be a closure, and both are then read at each check.
//! The node only sees the readings of the ticks that reach it.
//!
//! ```
//! # use bt_core::{Status::*, prelude::*};
//! let mut too_close = tree! { context = f32; hysteresis(|metres| *metres, on = 1.0, off = 1.5) };
//! let answers = [1.2, 0.9, 1.2, 1.6].map(|mut metres| too_close.tick(&mut metres));
//! assert_eq!(answers, [Failure, Success, Success, Failure]);
//! ```

use bt_macros::tick_path;

use crate::protocol::{Answer, Archive, Entry, Env, Forget, Link, Logic, Memory, Reads, Runs, Variables};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<G> {
    gauge: G,
    is_on: bool,
}

#[tick_path]
impl<G> Node<G> {
    pub const fn new(gauge: G) -> Self {
        Self { gauge, is_on: false }
    }
}

#[tick_path]
impl<C, L, G: Reads<C, L, Zone>> Logic<C, L, ()> for Node<G> {
    fn tick(&mut self, (): &mut (), _: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer {
        match self.gauge.read(context, env.locals) {
            Zone::On => self.is_on = true,
            Zone::Off => self.is_on = false,
            Zone::Between => {}
        }
        Answer::success_if(self.is_on)
    }
}

#[tick_path]
impl<G> Memory for Node<G> {
    const RUNS: Runs = Runs::Never;

    fn forget(&mut self, what: Forget) {
        if matches!(what, Forget::Everything) {
            self.is_on = false;
        }
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        archive.field(&mut self.is_on);
    }
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Zone {
    On,
    Between,
    Off,
}

#[tick_path]
impl Zone {
    pub fn of<T: PartialOrd>(value: &T, on: &T, off: &T) -> Self {
        let (turns_on, turns_off) = if on > off { (value > on, value < off) } else { (value < on, value > off) };
        match (turns_on, turns_off) {
            (true, _) => Self::On,
            (false, true) => Self::Off,
            (false, false) => Self::Between,
        }
    }
}

/// A reading with thresholds that were evaluated when the tree was built.
#[doc(hidden)]
#[derive(Clone)]
pub struct Band<F, T> {
    reading: F,
    thresholds: (T, T),
}

#[tick_path]
impl<F, T> Band<F, T> {
    pub fn new<C>(reading: F, thresholds: (T, T)) -> Self
    where
        F: FnMut(&C) -> T,
    {
        Self { reading, thresholds }
    }
}

#[tick_path]
impl<C, L, T: PartialOrd, F: FnMut(&C) -> T> Reads<C, L, Zone> for Band<F, T> {
    fn read(&mut self, context: &C, _: &mut L) -> Zone {
        Zone::of(&(self.reading)(context), &self.thresholds.0, &self.thresholds.1)
    }
}

/// A reading with literal thresholds, which a closure holds in no space.
#[doc(hidden)]
#[derive(Clone)]
pub struct FixedBand<F, Thresholds>(F, Thresholds);

#[tick_path]
impl<F, Thresholds> FixedBand<F, Thresholds> {
    pub fn new<C, T>(reading: F, thresholds: Thresholds) -> Self
    where
        F: FnMut(&C) -> T,
        Thresholds: Fn() -> (T, T),
    {
        Self(reading, thresholds)
    }
}

#[tick_path]
impl<C, L, T: PartialOrd, F: FnMut(&C) -> T, Thresholds: Fn() -> (T, T)> Reads<C, L, Zone>
    for FixedBand<F, Thresholds>
{
    fn read(&mut self, context: &C, _: &mut L) -> Zone {
        let (on, off) = self.1();
        Zone::of(&self.0(context), &on, &off)
    }
}
