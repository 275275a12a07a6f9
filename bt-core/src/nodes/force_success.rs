//! Decorator: succeeds however its child ends. Use it for an optional step.
//!
//! ```
//! # use bt_core::prelude::*;
//! assert_eq!(tree! { force_success { always_failure } }.tick(&mut ()), Status::Success);
//! ```

#[doc(hidden)]
pub type Node = super::invert::Remap<true, true>;
