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

use core::ops::ControlFlow;

use crate::Status;
use crate::engine::{ChildNodes, Cursor, Entry, Memory, Policy, Step};

/// The children alternate between guard and branch. An odd one at the end is the `_` arm.
#[doc(hidden)]
#[derive(Clone)]
pub struct Logic {
    arm: Cursor,
}

impl Logic {
    #[inline(always)]
    pub fn new() -> Self {
        Self { arm: Cursor::default() }
    }
}

/// One arm past the guarded ones is the `_` arm, or else out of range.
#[inline(always)]
fn branch_of(arm: usize, children: usize) -> usize {
    if arm < children / 2 { arm * 2 + 1 } else { arm * 2 }
}

impl Memory for Logic {}

impl<C> Policy<C> for Logic {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        let len = children.len();
        let guards = len / 2;
        let guard_of = |arm: usize| Step::start(if arm < guards { arm * 2 } else { len });
        let chosen = children.walk(
            guard_of(0),
            #[inline(always)]
            |index, status| match status {
                Status::Success => ControlFlow::Break(index / 2),
                _ => ControlFlow::Continue(guard_of(index / 2 + 1)),
            },
        );
        self.arm.switch_to(chosen.unwrap_or(guards), entry, children, |arm| branch_of(arm, len))
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(branch_of(self.arm.get(), children.len()));
    }
}
