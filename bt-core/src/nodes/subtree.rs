//! Leaf: another tree, which behaves exactly as if written in place.
//!
//! `context = |r| &mut r.part` runs it on a part of the context. The closure may also build a value that borrows, such as
//! `View { arm: &mut r.arm, goal }`, which gives the subtree arguments. With `clock = inherited`, the subtree's time nodes
//! read this tree's clock: see [`Clocked`](crate::Clocked).
//!
//! The closure is called for each tick of the subtree, and for a snapshot while that runs. One that only names a field is called for
//! every snapshot and restore. A halt calls it only if an action, a
//! future, a custom node, a `finally` or a `cooldown` there is running, or a timer must be suspended. That goes for
//! the halts that a restored tree is owed too. It must lead to the same
//! part for as long as that is so. If it panics in a halt, that halt counts as done.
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

use bt_macros::tick_path;

use crate::archive::Life;
use crate::protocol::{Answer, Archive, Entry, Env, Fails, Link, Logic, Memory, Runs, Siblings, Variables, tell};

/// Its one child is the other tree's root.
#[doc(hidden)]
#[derive(Clone)]
pub struct Node;

#[tick_path]
impl Node {
    pub const fn new() -> Self {
        Self
    }
}

#[tick_path]
impl<C, L: Variables, K> Logic<C, L, K> for Node {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        tell!(env, IsSteady, if E::STARTS);
        children.tick(0, entry, context, env)
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        locals.transfer_call(archive);
    }
}

impl Memory for Node {
    const RUNS: Runs = Runs::AsChild;
    const TELLS_AGAIN: bool = true;
    const SAVES_IDLE: bool = true;
    const FAILS: Fails = Fails::WithAnyChild;

    fn life_of(&self, _: usize, life: Life) -> Life {
        life
    }
}
