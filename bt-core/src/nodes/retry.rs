//! Decorator: runs its child up to n times in all, or `forever`, until it succeeds.
//!
//! It gives the tick back as [`repeat`](super::repeat) does. A count that turns out zero fails
//! without a tick. To fix something between attempts, use [`recovery`](super::recovery).
//!
//! `retry(3, refill = |r| ..)` asks that closure after each Failure, and it may change the context. When it is true, the count
//! starts over with this Failure as its first. Let it say whether there was progress since the last one.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { retry(2) { always_failure } };
//! assert_eq!(tree.tick(&mut ()), Status::Running);
//! assert_eq!(tree.tick(&mut ()), Status::Failure);
//! ```

#[doc(hidden)]
pub type Node<N, F = crate::protocol::DoNothing> = super::repeat::Rerun<false, N, F>;
