//! Leaf: a condition with a dead band, for a noisy reading of any `PartialOrd` type.
//!
//! With `on < off` it turns true below `on` and false above `off`. With `on > off` it turns true
//! above `on` and false below `off`. Otherwise, for NaN too, it stays as it was. It starts false,
//! and its state is *kept*.
//!
//! The thresholds may be expressions; if those turn out equal, it reads as `on < off`. A named tree
//! evaluates them on each tick. The node only sees the readings of the ticks that reach it.
//!
//! ```
//! # use bt_core::{Status::*, prelude::*};
//! let mut too_close = tree! { context = f32; hysteresis(|metres| *metres, on = 1.0, off = 1.5) };
//! let answers = [1.2, 0.9, 1.2, 1.6].map(|mut metres| too_close.tick(&mut metres));
//! assert_eq!(answers, [Failure, Success, Success, Failure]);
//! ```

use crate::Status;
use crate::engine::{Entry, LeafLogic, Memory, Reads};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<G> {
    gauge: G,
    is_on: bool,
}

impl<G> Logic<G> {
    #[inline(always)]
    pub fn new(gauge: G) -> Self {
        Self { gauge, is_on: false }
    }
}

impl<G> Memory for Logic<G> {
    #[inline(always)]
    fn forget(&mut self, scope: crate::engine::Scope) {
        if scope == crate::engine::Scope::Everything {
            self.is_on = false;
        }
    }
}

impl<C, G: Reads<C, Zone>> LeafLogic<C> for Logic<G> {
    const CAN_RUN: bool = false;

    #[inline(always)]
    fn tick(&mut self, _: Entry, context: &mut C) -> Status {
        match self.gauge.read(context) {
            Zone::On => self.is_on = true,
            Zone::Off => self.is_on = false,
            Zone::Between => {}
        }
        self.is_on.into()
    }
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Zone {
    On,
    Between,
    Off,
}

impl Zone {
    #[inline(always)]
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

impl<F, T> Band<F, T> {
    #[inline(always)]
    pub fn new<C, Thresholds>(reading: F, thresholds: Thresholds) -> Self
    where
        F: FnMut(&C) -> T,
        Thresholds: FnOnce() -> (T, T),
    {
        Self { reading, thresholds: thresholds() }
    }
}

impl<C, T: PartialOrd, F: FnMut(&C) -> T> Reads<C, Zone> for Band<F, T> {
    #[inline(always)]
    fn read(&mut self, context: &C) -> Zone {
        Zone::of(&(self.reading)(context), &self.thresholds.0, &self.thresholds.1)
    }
}

/// A reading with literal thresholds, which a closure holds in no space.
#[doc(hidden)]
#[derive(Clone)]
pub struct FixedBand<F, Thresholds>(F, Thresholds);

impl<F, Thresholds> FixedBand<F, Thresholds> {
    #[inline(always)]
    pub fn new<C, T>(reading: F, thresholds: Thresholds) -> Self
    where
        F: FnMut(&C) -> T,
        Thresholds: Fn() -> (T, T),
    {
        Self(reading, thresholds)
    }
}

impl<C, T: PartialOrd, F: FnMut(&C) -> T, Thresholds: Fn() -> (T, T)> Reads<C, Zone> for FixedBand<F, Thresholds> {
    #[inline(always)]
    fn read(&mut self, context: &C) -> Zone {
        let (on, off) = self.1();
        Zone::of(&self.0(context), &on, &off)
    }
}
