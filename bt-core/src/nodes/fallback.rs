//! Control: tries its children in order until one succeeds.
//!
//! It resumes at the running child and does not ask the earlier ones again. To let an earlier child
//! take over, use [`reactive_fallback`](super::reactive_fallback) or [`priority`](super::priority).
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = bool; fallback { condition(|docked| *docked), always_running } };
//! assert_eq!(tree.tick(&mut false), Status::Running);
//! assert_eq!(tree.tick(&mut true), Status::Running); // the condition is not asked again
//! ```

#[doc(hidden)]
pub type Node<const SKIPS: usize> = super::sequence::InOrder<false, SKIPS>;
