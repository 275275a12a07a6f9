//! Leaf: succeeds at once.
//!
//! ```
//! # use bt_core::prelude::*;
//! assert_eq!(tree! { always_success }.tick(&mut ()), Status::Success);
//! ```

use crate::Status;
use crate::engine::{Entry, LeafLogic, Memory};

#[doc(hidden)]
pub type Logic = Constant<true, false>;

#[doc(hidden)]
#[derive(Clone)]
pub struct Constant<const SUCCEEDS: bool, const RUNS: bool>;

impl<const SUCCEEDS: bool, const RUNS: bool> Constant<SUCCEEDS, RUNS> {
    #[inline(always)]
    pub fn new() -> Self {
        Self
    }
}

impl<const SUCCEEDS: bool, const RUNS: bool> Memory for Constant<SUCCEEDS, RUNS> {}

impl<C, const SUCCEEDS: bool, const RUNS: bool> LeafLogic<C> for Constant<SUCCEEDS, RUNS> {
    #[inline(always)]
    fn tick(&mut self, _: Entry, _: &mut C) -> Status {
        if RUNS { Status::Running } else { SUCCEEDS.into() }
    }
}
