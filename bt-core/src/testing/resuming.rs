#![expect(clippy::result_large_err, reason = "a test fails once")]

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;
use core::error::Error;
use core::fmt;

use crate::archive::{Migration, Restored, SnapshotError};
use crate::model::NodeInfo;
use crate::tree::Tree;

/// What an `is_right` closure gives: a `bool`, or a `Result<(), _>` whose error says what is wrong.
pub trait Verdict {
    /// `None` if all is right. The text is empty where nothing more is known.
    fn complaint(self) -> Option<String>;
}

impl Verdict for bool {
    fn complaint(self) -> Option<String> {
        (!self).then(String::new)
    }
}

impl<E: fmt::Display> Verdict for Result<(), E> {
    fn complaint(self) -> Option<String> {
        self.err().map(|error| error.to_string())
    }
}

/// Reruns a scenario with a halt after its first tick, then after its second, and so on. Each time it ticks on to the end,
/// and checks `is_right`. Returns how many moments it tried.
///
/// The halt suspends each `resumable`, and sends all else back to its start. `build` makes a fresh tree and context, and
/// `before_tick` moves the world; they must behave the same each time. `meanwhile` is what happens while the tree stands
/// still. A run ends when the tree finishes, or after `max_ticks` in all, so `is_right` should ask that the work is done.
///
/// # Errors
///
/// At the first run that `is_right` finds wrong. Let it give a `Result`, and the fault has its error's text. One run with no halt comes first.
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
pub fn suspend_at_every_tick<T: Tree<C>, C, V: Verdict>(
    max_ticks: usize,
    build: impl FnMut() -> (T, C),
    before_tick: impl FnMut(&mut C),
    mut meanwhile: impl FnMut(&mut C),
    mut is_right: impl FnMut(&C) -> V,
) -> Result<usize, RerunFault> {
    let suspend = |mut tree: T, context: &mut C| {
        tree.halt(context);
        meanwhile(context);
        Ok((tree, Migration::default()))
    };
    rerun(max_ticks, build, before_tick, suspend, |context, _| is_right(context))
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
pub fn restore_at_every_tick<T: Tree<C>, C, V: Verdict>(
    how: Restored,
    max_ticks: usize,
    build: impl FnMut() -> (T, C),
    before_tick: impl FnMut(&mut C),
    mut meanwhile: impl FnMut(&mut C),
    mut is_right: impl FnMut(&C) -> V,
) -> Result<usize, RerunFault> {
    let build = RefCell::new(build);
    let restart = |tree: T, context: &mut C| {
        let bytes = saved(tree, context)?;
        meanwhile(context);
        let mut fresh = build.borrow_mut()().0;
        fresh.restore(&bytes, context, how).map(|()| (fresh, Migration::default()))
    };
    rerun(max_ticks, || build.borrow_mut()(), before_tick, restart, |context, _| is_right(context))
}

/// Like [`restore_at_every_tick`], but the run is [migrated](Tree::migrate) into the tree that `build_new` makes.
///
/// `is_right` is also given the [`Migration`], so it can ask that nothing was lost. That is exact in the run with no update.
///
/// # Errors
///
/// The same. The fault tells what the migration did.
///
/// ```
/// use bt_core::{Restored, prelude::*, testing::update_at_every_tick};
///
/// let old = || (tree! { context = u32; repeat(3) { effect(|drops| *drops += 1) } }, 0);
/// let is_right = |drops: &u32, _: &_| if *drops == 3 { Ok(()) } else { Err(format!("{drops} drops")) };
///
/// let new = || tree! { context = u32; repeat(3) { sequence { condition(|_| true), effect(|drops| *drops += 1) } } };
/// assert_eq!(update_at_every_tick(Restored::StartAgain, 10, old, new, |_| {}, |_| {}, is_right), Ok(2));
///
/// let new = || tree! { context = u32; resumable { repeat(3) { effect(|drops| *drops += 1) } } };
/// let fault = update_at_every_tick(Restored::StartAgain, 10, old, new, |_| {}, |_| {}, is_right).unwrap_err();
/// assert!(fault.to_string().contains("4 drops") && fault.to_string().contains("started over: `resumable`"));
/// ```
pub fn update_at_every_tick<Old: Tree<C>, New: Tree<C>, C, V: Verdict>(
    how: Restored,
    max_ticks: usize,
    build_old: impl FnMut() -> (Old, C),
    mut build_new: impl FnMut() -> New,
    before_tick: impl FnMut(&mut C),
    mut meanwhile: impl FnMut(&mut C),
    is_right: impl FnMut(&C, &Migration) -> V,
) -> Result<usize, RerunFault> {
    let update = |tree: Old, context: &mut C| {
        let bytes = saved(tree, context)?;
        meanwhile(context);
        let mut new = build_new();
        new.migrate(&bytes, context, how).map(|migration| (new, migration))
    };
    rerun(max_ticks, build_old, before_tick, update, is_right)
}

/// The tree is dropped with no halt, unless it cannot be saved.
fn saved<C>(mut tree: impl Tree<C>, context: &mut C) -> Result<Vec<u8>, SnapshotError> {
    tree.snapshot(context).inspect_err(|_| tree.halt(context))
}

/// Gives how many of the ticks left the tree running.
fn run<C>(tree: &mut impl Tree<C>, context: &mut C, ticks: usize, before_tick: &mut impl FnMut(&mut C)) -> usize {
    let goes_on = |_: &usize| {
        before_tick(context);
        tree.tick(context).is_running()
    };
    (0..ticks).take_while(goes_on).count()
}

fn rerun<T: Tree<C>, Next: Tree<C>, C, V: Verdict>(
    max_ticks: usize,
    mut build: impl FnMut() -> (T, C),
    mut before_tick: impl FnMut(&mut C),
    mut interrupt: impl FnMut(T, &mut C) -> Result<(Next, Migration), SnapshotError>,
    mut is_right: impl FnMut(&C, &Migration) -> V,
) -> Result<usize, RerunFault> {
    let (mut tree, mut context) = build();
    let length = run(&mut tree, &mut context, max_ticks, &mut before_tick);
    let complaint = is_right(&context, &Migration::default()).complaint();
    tree.halt(&mut context);
    let plain = RerunFault {
        ticks: None,
        running: Vec::new(),
        error: None,
        complaint: String::new(),
        migration: Migration::default(),
        is_unfinished: false,
    };
    if let Some(complaint) = complaint {
        return Err(RerunFault { complaint, is_unfinished: length == max_ticks, ..plain });
    }
    let moments = length.min(max_ticks.saturating_sub(1));
    for ticks in 1..=moments {
        let (mut tree, mut context) = build();
        let before = run(&mut tree, &mut context, ticks, &mut before_tick);
        let fault = RerunFault {
            ticks: Some(ticks),
            running: tree.running().filter(NodeInfo::is_leaf).collect(),
            ..plain.clone()
        };
        let (mut tree, migration) = match interrupt(tree, &mut context) {
            Ok(next) => next,
            Err(error) => return Err(RerunFault { error: Some(error), ..fault }),
        };
        let after = run(&mut tree, &mut context, max_ticks - before, &mut before_tick);
        let complaint = is_right(&context, &migration).complaint();
        tree.halt(&mut context);
        if let Some(complaint) = complaint {
            return Err(RerunFault { complaint, migration, is_unfinished: before + after == max_ticks, ..fault });
        }
    }
    Ok(moments)
}

/// The run in which [`suspend_at_every_tick`], [`restore_at_every_tick`] or [`update_at_every_tick`] failed.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RerunFault {
    /// How many ticks came before the interruption. `None` if the scenario goes wrong without one.
    pub ticks: Option<usize>,
    /// The leaves that were running then.
    pub running: Vec<NodeInfo>,
    /// Why the snapshot or the restore failed, if one did.
    pub error: Option<SnapshotError>,
    /// What `is_right` said was wrong, if it gave a `Result`.
    pub complaint: String,
    /// What the update could not keep.
    pub migration: Migration,
    is_unfinished: bool,
}

impl fmt::Display for RerunFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.ticks, self.error) {
            (None, _) => formatter.write_str("the outcome is wrong even with no interruption"),
            (Some(ticks), None) => write!(formatter, "an interruption after tick {ticks} led to a wrong outcome"),
            (Some(ticks), Some(error)) => write!(formatter, "after tick {ticks}, {error}"),
        }?;
        if !self.complaint.is_empty() {
            write!(formatter, ": {}", self.complaint)?;
        }
        for leaf in &self.running {
            write!(formatter, "; {} was running ({}:{})", leaf.name(), leaf.file(), leaf.line())?;
        }
        if self.is_unfinished {
            formatter.write_str("; the tree had not finished at `max_ticks`")?;
        }
        if !self.migration.is_exact() {
            write!(formatter, "\n{}", self.migration)?;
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
