//! Decorator: your own, from a value that implements [`Control`](crate::Control).
//!
//! It is a [`control`](super::control) with exactly one child, whose index is 0.
//!
//! ```
//! use bt_core::{Children, Control, prelude::*};
//!
//! /// Waits, with its child halted, while the context says so.
//! struct Pausable;
//!
//! impl Control<bool> for Pausable {
//!     fn tick(&mut self, child: &mut impl Children<bool>) -> Status {
//!         if *child.context() { Status::Running } else { child.tick(0) }
//!     }
//! }
//!
//! let mut tree = tree! { decorator(Pausable) { always_success } };
//! assert_eq!(tree.tick(&mut true), Status::Running);
//! assert_eq!(tree.tick(&mut false), Status::Success);
//! ```

#[doc(hidden)]
pub type Logic<T> = super::control::Logic<1, T>;
