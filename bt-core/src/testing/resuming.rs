use alloc::vec::Vec;
use core::error::Error;
use core::fmt;

use crate::archive::{Restored, SnapshotError};
use crate::model::NodeInfo;
use crate::tree::Tree;

/// Reruns a scenario with a halt after its first tick, then after its second, and so on. Each time it ticks on to the end,
/// and checks `is_right`. Returns how many moments it tried.
///
/// The halt suspends each `resumable`, and sends all else back to its start. `build` makes a fresh tree and context, and
/// `before_tick` moves the world; they must behave the same each time. `meanwhile` is what happens while the tree stands
/// still. A run ends when the tree finishes, or after `max_ticks` in all, so `is_right` should ask that the work is done.
///
/// # Errors
///
/// At the first run that leaves `is_right` false. One run with no halt comes first.
///
/// ```
/// use bt_core::{prelude::*, testing::suspend_at_every_tick};
///
/// let (before_tick, meanwhile, is_right) = (|_: &mut u32| {}, |_: &mut u32| {}, |drops: &u32| *drops == 3);
///
/// let build = || (tree! { context = u32; repeat(3) { effect(|drops| *drops += 1) } }, 0);
/// let fault = suspend_at_every_tick(10, build, before_tick, meanwhile, is_right).unwrap_err();
/// assert_eq!(fault.ticks, Some(1));
///
/// let build = || (tree! { context = u32; resumable { repeat(3) { effect(|drops| *drops += 1) } } }, 0);
/// assert_eq!(suspend_at_every_tick(10, build, before_tick, meanwhile, is_right), Ok(2));
/// ```
pub fn suspend_at_every_tick<T: Tree<C>, C>(
    max_ticks: usize,
    build: impl FnMut() -> (T, C),
    before_tick: impl FnMut(&mut C),
    meanwhile: impl FnMut(&mut C),
    is_right: impl FnMut(&C) -> bool,
) -> Result<usize, RerunFault> {
    rerun(None, max_ticks, build, before_tick, meanwhile, is_right)
}

/// Like [`suspend_at_every_tick`], but it takes a snapshot, drops the tree with no halt, and restores a fresh one.
///
/// The context goes on, as the world does. `meanwhile` comes between the snapshot and the restore: there, take from the
/// context what a restart would, or save and load it.
///
/// # Errors
///
/// The same, or at the first snapshot or restore that fails.
///
/// ```
/// use bt_core::{Restored, prelude::*, testing::restore_at_every_tick};
///
/// let build = || (tree! { context = u32; repeat(3) { effect(|drops| *drops += 1) } }, 0);
/// assert_eq!(restore_at_every_tick(Restored::StartAgain, 10, build, |_| {}, |_| {}, |drops| *drops == 3), Ok(2));
/// ```
pub fn restore_at_every_tick<T: Tree<C>, C>(
    how: Restored,
    max_ticks: usize,
    build: impl FnMut() -> (T, C),
    before_tick: impl FnMut(&mut C),
    meanwhile: impl FnMut(&mut C),
    is_right: impl FnMut(&C) -> bool,
) -> Result<usize, RerunFault> {
    rerun(Some(how), max_ticks, build, before_tick, meanwhile, is_right)
}

fn rerun<T: Tree<C>, C>(
    how: Option<Restored>,
    max_ticks: usize,
    mut build: impl FnMut() -> (T, C),
    mut before_tick: impl FnMut(&mut C),
    mut meanwhile: impl FnMut(&mut C),
    mut is_right: impl FnMut(&C) -> bool,
) -> Result<usize, RerunFault> {
    // It counts the ticks that leave the tree running.
    let mut run = |tree: &mut T, context: &mut C, ticks: usize| {
        let goes_on = |_: &usize| {
            before_tick(context);
            tree.tick(context).is_running()
        };
        (0..ticks).take_while(goes_on).count()
    };
    // Gives how many ticks after the interruption left the tree running.
    let mut attempt = |ticks: Option<usize>| {
        let (mut tree, mut context) = build();
        let before = run(&mut tree, &mut context, ticks.unwrap_or(0));
        let running = tree.running().filter(NodeInfo::is_leaf).collect();
        let fault = RerunFault { ticks, running, error: None, is_unfinished: false };
        match (ticks, how) {
            (None, _) => {}
            (Some(_), None) => {
                tree.halt(&mut context);
                meanwhile(&mut context);
            }
            (Some(_), Some(how)) => {
                let restored = tree.snapshot(&mut context).and_then(|bytes| {
                    meanwhile(&mut context);
                    tree = build().0;
                    tree.restore(&bytes, &mut context, how)
                });
                if let Err(error) = restored {
                    tree.halt(&mut context);
                    return Err(RerunFault { error: Some(error), ..fault });
                }
            }
        }
        let after = run(&mut tree, &mut context, max_ticks - before);
        let was_right = is_right(&context);
        tree.halt(&mut context);
        if was_right { Ok(after) } else { Err(RerunFault { is_unfinished: before + after == max_ticks, ..fault }) }
    };
    let moments = attempt(None)?.min(max_ticks.saturating_sub(1));
    (1..=moments).try_for_each(|ticks| attempt(Some(ticks)).map(drop))?;
    Ok(moments)
}

/// The run in which [`suspend_at_every_tick`] or [`restore_at_every_tick`] failed.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RerunFault {
    /// How many ticks came before the interruption. `None` if the scenario goes wrong without one.
    pub ticks: Option<usize>,
    /// The leaves that were running then.
    pub running: Vec<NodeInfo>,
    /// Why the snapshot or the restore failed, if one did.
    pub error: Option<SnapshotError>,
    is_unfinished: bool,
}

impl fmt::Display for RerunFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.ticks, self.error) {
            (None, _) => formatter.write_str("the outcome is wrong even with no interruption"),
            (Some(ticks), None) => write!(formatter, "an interruption after tick {ticks} led to a wrong outcome"),
            (Some(ticks), Some(error)) => write!(formatter, "after tick {ticks}, {error}"),
        }?;
        for leaf in &self.running {
            write!(formatter, "; {} was running ({}:{})", leaf.name(), leaf.file(), leaf.line())?;
        }
        if self.is_unfinished {
            formatter.write_str("; the tree had not finished at `max_ticks`")?;
        }
        Ok(())
    }
}

/// The same as `Display`, since `unwrap` and `?` in a test print this.
impl fmt::Debug for RerunFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Error for RerunFault {}
