//! Decorator: swaps Success and Failure.
//!
//! ```
//! # use bt_core::prelude::*;
//! assert_eq!(tree! { invert { always_success } }.tick(&mut ()), Status::Failure);
//! ```

use crate::Status;
use crate::engine::{ChildNodes, Copies, Entry, Memory, Policy};

#[doc(hidden)]
pub type Logic = Remap<false, true>;

/// Each parameter says whether that result of the child becomes Success.
#[doc(hidden)]
#[derive(Clone)]
pub struct Remap<const ON_SUCCESS: bool, const ON_FAILURE: bool>;

impl<const ON_SUCCESS: bool, const ON_FAILURE: bool> Remap<ON_SUCCESS, ON_FAILURE> {
    #[inline(always)]
    pub fn new() -> Self {
        Self
    }
}

impl<const ON_SUCCESS: bool, const ON_FAILURE: bool> Memory for Remap<ON_SUCCESS, ON_FAILURE> {}

impl<C, const ON_SUCCESS: bool, const ON_FAILURE: bool> Policy<C> for Remap<ON_SUCCESS, ON_FAILURE> {
    const CAN_WAIT: bool = false;
    const COPIES: Copies = Copies::One;

    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        match children.tick_only(entry.resumes()) {
            Status::Success => ON_SUCCESS.into(),
            Status::Failure => ON_FAILURE.into(),
            Status::Running => Status::Running,
        }
    }
}
