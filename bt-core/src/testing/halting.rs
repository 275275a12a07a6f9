use alloc::vec::Vec;
use core::error::Error;
use core::fmt;

use crate::model::NodeInfo;
use crate::tree::Tree;

/// Reruns a scenario, halting it after its first tick, then after its second, and so on, and checks
/// `is_safe` after each halt. Returns how many runs it made.
///
/// `build` makes a fresh tree and context, and `before_tick` moves the world. They must behave the
/// same each time. It stops after the run in which the tree finishes, or after `max_ticks` runs, so the
/// work grows with the square of that number.
///
/// **`Ok` does not say that the tree finished**, so later moments may be untested. Where it should finish,
/// use [`halt_until_the_end`].
///
/// # Errors
///
/// At the first halt that leaves `is_safe` false.
///
/// ```
/// use bt_core::{prelude::*, testing::halt_at_every_tick};
///
/// #[derive(Default)]
/// struct Robot { goal_active: bool, motors_on: bool }
///
/// let build = || {
///     let tree = tree! {
///         context = Robot;
///         yielding_sequence {
///             effect(|r| r.motors_on = false),
///             "navigate": action(
///                 |r| { (r.goal_active, r.motors_on) = (true, true); Status::Running },
///                 halt = |r| r.motors_on = false, // forgets to cancel the goal
///             ),
///         }
///     };
///     (tree, Robot::default())
/// };
/// let fault = halt_at_every_tick(20, build, |_| {}, |r| !r.motors_on && !r.goal_active).unwrap_err();
/// assert_eq!((fault.ticks, fault.running[0].name()), (2, "navigate"));
/// ```
pub fn halt_at_every_tick<T: Tree<C>, C>(
    max_ticks: usize,
    build: impl FnMut() -> (T, C),
    before_tick: impl FnMut(&mut C),
    is_safe: impl FnMut(&C) -> bool,
) -> Result<usize, HaltFault> {
    match halt_until_the_end(max_ticks, build, before_tick, is_safe) {
        Err(fault) if fault.is_unfinished => Ok(fault.ticks),
        outcome => outcome,
    }
}

/// [`halt_at_every_tick`] for a tree that must finish within `max_ticks`. Returns how many ticks it took.
///
/// # Errors
///
/// At the first halt that leaves `is_safe` false, or if the tree is still running after `max_ticks`.
///
/// ```
/// use bt_core::prelude::*;
/// use bt_core::testing::halt_until_the_end;
///
/// let build = || (tree! { repeat(5) { always_success } }, ());
/// assert_eq!(halt_until_the_end(5, build, |_| {}, |_| true), Ok(5));
/// assert!(halt_until_the_end(4, build, |_| {}, |_| true).unwrap_err().is_unfinished);
/// ```
pub fn halt_until_the_end<T: Tree<C>, C>(
    max_ticks: usize,
    mut build: impl FnMut() -> (T, C),
    mut before_tick: impl FnMut(&mut C),
    mut is_safe: impl FnMut(&C) -> bool,
) -> Result<usize, HaltFault> {
    let mut running = Vec::new();
    for ticks in 1..=max_ticks {
        let (mut tree, mut context) = build();
        let finished = (0..ticks).any(|_| {
            before_tick(&mut context);
            !tree.tick(&mut context).is_running()
        });
        running = tree.running().filter(NodeInfo::is_leaf).collect();
        tree.halt(&mut context);
        if !is_safe(&context) {
            return Err(HaltFault { ticks, running, is_unfinished: false });
        }
        if finished {
            return Ok(ticks);
        }
    }
    Err(HaltFault { ticks: max_ticks, running, is_unfinished: true })
}

/// Why [`halt_until_the_end`] or [`halt_at_every_tick`] failed.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct HaltFault {
    /// How many ticks came before the last halt that was tried.
    pub ticks: usize,
    /// The leaves that were running then.
    pub running: Vec<NodeInfo>,
    /// Whether each halt was safe, and the fault is only that the tree had not finished.
    pub is_unfinished: bool,
}

impl fmt::Display for HaltFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_unfinished {
            return write!(
                formatter,
                "the tree was still running after {} ticks, so no later halt was tried",
                self.ticks
            );
        }
        write!(formatter, "a halt after tick {} broke the invariant", self.ticks)?;
        if self.running.is_empty() {
            formatter.write_str("; no leaf was running")?;
        }
        self.running
            .iter()
            .try_for_each(|leaf| write!(formatter, "; it halted {} ({}:{})", leaf.name(), leaf.file(), leaf.line()))
    }
}

/// The same as `Display`, since `unwrap` and `?` in a test print this.
impl fmt::Debug for HaltFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Error for HaltFault {}
