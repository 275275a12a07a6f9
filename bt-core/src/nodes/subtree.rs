//! Leaf: another tree, which behaves exactly as if written in place.
//!
//! `context = |r| &mut r.part` runs it on a part of the context. That closure is called for halts
//! too, and must lead to the same part for as long as the subtree runs.
//!
//! ```
//! # use bt_core::prelude::*;
//! struct Gripper { closed: bool }
//! struct Robot { gripper: Gripper }
//!
//! let grasp = tree! { context = Gripper; effect(|gripper| gripper.closed = true) };
//! let mut tree = tree! { context = Robot; subtree(grasp, context = |r| &mut r.gripper) };
//!
//! let mut robot = Robot { gripper: Gripper { closed: false } };
//! tree.tick(&mut robot);
//! assert!(robot.gripper.closed);
//! ```

use crate::Status;
use crate::engine::{ChildNodes, Entry, Memory, Policy, Step};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic;

impl Memory for Logic {}

impl<C> Policy<C> for Logic {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        children.tick(Step { index: 0, entry })
    }
}
