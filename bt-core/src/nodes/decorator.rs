//! Decorator: your own, from a value that implements [`Control`](crate::Control).
//!
//! It is a [`control`](super::control) with exactly one child, whose index is 0. A running child that it
//! does not tick is halted, and starts over at its next tick: a decorator cannot pause its child.
//!
//! ```
//! use bt_core::{Children, Control, prelude::*};
//!
//! /// Counts its child's Failures in the context, and passes every answer on.
//! struct CountFailures;
//!
//! impl Control<u32> for CountFailures {
//!     fn tick(&mut self, child: &mut impl Children<u32>) -> Status {
//!         let status = child.tick(0);
//!         *child.context() += u32::from(status.is_failure());
//!         status
//!     }
//! }
//!
//! let mut failures = 0;
//! assert_eq!(tree! { decorator(CountFailures) { always_failure } }.tick(&mut failures), Status::Failure);
//! assert_eq!(failures, 1);
//! ```

#[doc(hidden)]
pub type Node<T> = super::control::Node<1, T>;
