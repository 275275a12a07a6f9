//! Leaf: changes the context and ends at once, so it needs no halt.
//!
//! The closure returns `()`, which is Success, or a `bool`. It cannot return a `Result`, whose error
//! would be lost: store the error in the context.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; effect(|delivered| *delivered += 1) };
//! let mut delivered = 0;
//! assert_eq!(tree.tick(&mut delivered), Status::Success);
//! assert_eq!(delivered, 1);
//! ```

use crate::Status;
use crate::engine::{Entry, LeafLogic, Memory, Writes};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<F>(F);

impl<F> Logic<F> {
    #[inline(always)]
    pub fn new(effect: F) -> Self {
        Self(effect)
    }
}

impl<F> Memory for Logic<F> {}

impl<C, F: Writes<C, bool>> LeafLogic<C> for Logic<F> {
    const CAN_RUN: bool = false;

    #[inline(always)]
    fn tick(&mut self, _: Entry, context: &mut C) -> Status {
        self.0.write(context).into()
    }
}
