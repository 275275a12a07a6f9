//! Leaf: fails at once.
//!
//! ```
//! # use bt_core::prelude::*;
//! assert_eq!(tree! { always_failure }.tick(&mut ()), Status::Failure);
//! ```

#[doc(hidden)]
pub type Node = super::always_success::Constant<false, false>;
