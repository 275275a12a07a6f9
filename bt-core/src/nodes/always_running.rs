//! Leaf: does nothing until it is halted. Use it to idle under a reactive node.
//!
//! ```
//! # use bt_core::prelude::*;
//! assert_eq!(tree! { always_running }.tick(&mut ()), Status::Running);
//! ```

#[doc(hidden)]
pub type Node = super::always_success::Constant<false, true>;
