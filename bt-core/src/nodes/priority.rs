//! Control: on every tick, the first true guard picks the branch.
//!
//! The old branch is halted **before** the new one starts, so its stop command cannot undo the new
//! one's. It returns its branch's status. With no true guard and no `_` arm, it fails.
//!
//! ```
//! # use bt_core::prelude::*;
//! struct Robot { blocked: bool, speed: f32 }
//!
//! let mut tree = tree! {
//!     context = Robot;
//!     priority {
//!         condition(|r| r.blocked) => action(|r| { r.speed = -0.2; Status::Running }, halt = |r| r.speed = 0.0),
//!         _ => action(|r| { r.speed = 1.0; Status::Running }, halt = |r| r.speed = 0.0),
//!     }
//! };
//! let mut robot = Robot { blocked: false, speed: 0.0 };
//! tree.tick(&mut robot);
//! robot.blocked = true;
//! tree.tick(&mut robot);
//! assert_eq!(robot.speed, -0.2);
//! ```

use core::ops::ControlFlow::{Break, Continue};

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Logic, Memory, Step};
use crate::state::Cursor;

/// The children alternate between guard and branch. An odd one at the end is the `_` arm.
#[doc(hidden)]
#[derive(Clone)]
pub struct Node {
    arm: Cursor,
}

#[tick_path]
impl Node {
    pub fn new() -> Self {
        Self { arm: Cursor::default() }
    }

    /// When no guard is true, `arm` is the number of guards. That gives the `_` arm's branch, or with no
    /// such arm an index past the last child.
    fn branch_of(arm: usize, children: usize) -> usize {
        if arm < children / 2 { arm * 2 + 1 } else { arm * 2 }
    }
}

#[tick_path]
impl<C, L> Logic<C, L> for Node {
    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        let children = env.children();
        let guards = children / 2;
        let guard_of = |arm: usize| Step::start(if arm < guards { arm * 2 } else { children });
        let chosen = env.walk_guards(guard_of(0), context, |guard, answer| match answer {
            Success => Break(guard / 2),
            Failure | Running | Skipped => Continue(guard_of(guard / 2 + 1)),
        });
        self.arm.switch_to(chosen.unwrap_or(guards), entry, context, env, |arm| Self::branch_of(arm, children))
    }
}

#[tick_path]
impl Memory for Node {
    fn each_running(&self, children: usize, mut name: impl FnMut(usize)) {
        name(Self::branch_of(self.arm.get(), children));
    }
}
