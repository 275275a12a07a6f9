//! Control: a fallback that starts at its first child on every tick.
//!
//! When a child succeeds or runs, a later child that was running is halted, within the same tick.
//! The new branch is ticked **before** the old one is halted, so the old one's stop command lands
//! last. Branches that share an actuator belong under [`priority`](super::priority).
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = bool; reactive_fallback { condition(|docked| *docked), always_running } };
//! assert_eq!(tree.tick(&mut false), Status::Running);
//! assert_eq!(tree.tick(&mut true), Status::Success);
//! ```

#[doc(hidden)]
pub type Node = super::reactive_sequence::Reactive<false>;
