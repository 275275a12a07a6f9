//! Control: on every tick, the first true guard picks the branch.
//!
//! The old branch is halted **before** the new one starts, so its stop command cannot undo the new
//! one's. It returns its branch's status. With no true guard and no `_` arm, it fails.
//!
//! The guard of an arm `#[latch] guard => node` is asked only to enter it. While that branch runs, only an earlier arm
//! preempts it. That suits a branch that clears its own guard, and a `cooldown` as a guard.
//!
//! With `priority(fall_through = true)`, a branch that fails does not fail the node: the later arms are asked in the same tick. The
//! failed arm is then passed over until its guard has answered false, or the node's run ends. This is Unreal's selector.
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
use crate::protocol::{Answer, Archive, Children, Cut, Entry, Env, Link, Logic, Memory, Route, Step, Variables, tell};
use crate::state::{Bits, Current, FixedFlag, Marked, Setting, in_rounds};

/// The children alternate between guard and branch. An odd one at the end is the `_` arm. The first two constants mark the latched
/// arms. `BYTES` is 0 if it never falls through.
#[doc(hidden)]
#[derive(Clone)]
pub struct Node<const LOW: u128, const HIGH: u128, const BYTES: usize, F = FixedFlag<false>> {
    /// There are two children to an arm, so a byte would not do.
    branch: u16,
    falls_through: F,
    /// The guards whose branch has failed, and that have been true ever since.
    spent: Bits<BYTES>,
}

#[tick_path]
impl<const LOW: u128, const HIGH: u128, const BYTES: usize> Node<LOW, HIGH, BYTES> {
    pub const fn new() -> Self {
        Self::with_fall_through(FixedFlag)
    }
}

#[tick_path]
impl<const LOW: u128, const HIGH: u128, const BYTES: usize, F> Node<LOW, HIGH, BYTES, F> {
    pub const fn with_fall_through(falls_through: F) -> Self {
        Self { branch: 0, falls_through, spent: Bits::EMPTY }
    }
}

#[tick_path]
impl<C, L, K, const LOW: u128, const HIGH: u128, const BYTES: usize, F: Setting<C, L, Value = bool>> Logic<C, L, K>
    for Node<LOW, HIGH, BYTES, F>
{
    #[expect(clippy::cast_possible_truncation, reason = "`tree!` allows 255 arms")]
    fn tick(&mut self, children: &mut K, mut entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        tell!(env, AsksAgain);
        if BYTES > 0 && entry.starts() {
            self.falls_through.refresh(context, env.locals);
            self.spent = Bits::EMPTY;
        }
        // The `_` arm's branch, or with no such arm an index past the last child.
        let default = K::COUNT / 2 * 2;
        let mut first_guard = 0;
        in_rounds(|| {
            let is_latched =
                Marked::<LOW, HIGH>::ANY && entry.resumes() && Marked::<LOW, HIGH>::contains(self.branch as usize / 2);
            let otherwise = if is_latched { self.branch as usize } else { default };
            let mut guards = Guards { end: otherwise / 2 * 2, past_the_end: default + 1, spent: &mut self.spent };
            let mut step = guards.step_to(first_guard);
            let branch = in_rounds(|| match children.walk(step, &mut guards, context, env) {
                // The macro cannot rule this out for subtrees and custom nodes.
                Some((guard, Running)) => {
                    children.cut(guard, Cut::Halt, context, env.locals, env.link);
                    tell!(env, Needs(Period));
                    step = guards.step_to(guard + 2);
                    Continue(())
                }
                Some((guard, Success | Failure | Skipped)) => Break(guard + 1),
                None => Break(otherwise),
            });
            let (left, step) = entry.switch(self.branch as usize, branch);
            if let Some(left) = left {
                children.cut(left, env.pickup.cut(), context, env.locals, env.link);
            }
            if step.entry.starts() {
                self.branch = branch as u16;
            }
            let answer = children.tick(step, context, env);
            if BYTES == 0 || !matches!(answer, Failure) || branch == default || !self.falls_through.get() {
                return Break(answer);
            }
            self.spent.set(branch - 1, true);
            (entry, first_guard) = (Entry::Start, branch + 1);
            Continue(())
        })
    }
}

struct Guards<'a, const BYTES: usize> {
    end: usize,
    past_the_end: usize,
    spent: &'a mut Bits<BYTES>,
}

#[tick_path]
impl<const BYTES: usize> Guards<'_, BYTES> {
    fn step_to(&self, guard: usize) -> Step {
        Step::start(if guard < self.end { guard } else { self.past_the_end })
    }
}

#[tick_path]
impl<const BYTES: usize> Route for Guards<'_, BYTES> {
    fn after(&mut self, Step { child: guard, .. }: Step, answer: Answer) -> Option<Step> {
        if BYTES > 0 && !matches!(answer, Success) {
            self.spent.set(guard, false);
        }
        match answer {
            Success if BYTES > 0 && self.spent.contains(guard) => Some(self.step_to(guard + 2)),
            Success | Running => None,
            Failure | Skipped => Some(self.step_to(guard + 2)),
        }
    }
}

#[tick_path]
impl<const LOW: u128, const HIGH: u128, const BYTES: usize, F: Current> Memory for Node<LOW, HIGH, BYTES, F> {
    /// A latched guard is not asked again.
    const HAS_STEPS: bool = Marked::<LOW, HIGH>::ANY;

    fn running(&self) -> Option<usize> {
        Some(self.branch as usize)
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            archive.field(&mut self.branch);
            let next = usize::from(self.branch) + 1;
            archive.require(next == archive.children || (next < archive.children && next % 2 == 0));
            if BYTES > 0 {
                self.falls_through.transfer(archive);
                self.spent.transfer(archive);
            }
        }
    }
}
