//! Control: a [`fallback`](super::fallback) that gives the tick back between quick attempts.
//!
//! After a child, not the last, that started and failed in one tick, it returns Running. With `every_step = true` it
//! does so after a slow attempt too.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { yielding_fallback { always_failure, always_success } };
//! assert_eq!(tree.tick(&mut ()), Status::Running);
//! assert_eq!(tree.tick(&mut ()), Status::Success);
//! ```

#[doc(hidden)]
pub type Node<const SKIPS: usize, E = crate::state::FixedFlag<false>> =
    super::yielding_sequence::Yielding<false, false, SKIPS, E>;
