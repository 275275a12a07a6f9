//! Decorator: fails however its child ends.
//!
//! ```
//! # use bt_core::prelude::*;
//! assert_eq!(tree! { force_failure { always_success } }.tick(&mut ()), Status::Failure);
//! ```

#[doc(hidden)]
pub type Node = super::invert::Remap<false, false>;
