//! Leaf: asks a question. It cannot run or change the context.
//!
//! Pass a closure, a function or a value that implements [`Condition`]. For a noisy reading, use
//! [`hysteresis`](super::hysteresis).
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = f32; condition(|volts| *volts > 11.5) };
//! assert_eq!(tree.tick(&mut 12.6), Status::Success);
//! assert_eq!(tree.tick(&mut 10.9), Status::Failure);
//! ```

use crate::engine::{Entry, LeafLogic, Memory};
use crate::{Condition, Status};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<T>(T);

impl<T> Logic<T> {
    #[inline(always)]
    pub fn new(condition: T) -> Self {
        Self(condition)
    }
}

impl<T> Memory for Logic<T> {}

impl<C, T: Condition<C>> LeafLogic<C> for Logic<T> {
    const CAN_RUN: bool = false;

    #[inline(always)]
    fn tick(&mut self, _: Entry, context: &mut C) -> Status {
        self.0.check(context).into()
    }
}
