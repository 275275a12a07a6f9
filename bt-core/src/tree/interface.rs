use core::cell::RefCell;
use core::task::Waker;

use bt_macros::tick_path;

use super::scheduler::{Futures, Scheduler};
use super::{Describe, saving};
use crate::archive::{Archive, Buffer, Restored, SnapshotError};
use crate::model::{Due, Event, Next, Status};
use crate::protocol::{AnyLink, Call, End, Entry, Forecast, Forget, Link, Linked, Phase, Pickup, Unlinked, on_unwind};
use crate::traits::Observer;

/// A behavior tree that runs on a context of type `C`. [`tree!`](crate::tree!) makes them.
///
/// Call these methods, but do not implement the trait: its required items are private and change.
///
/// A tree does not own its context, so **dropping a tree halts nothing**; call [`halt`](Self::halt)
/// or use a [`Runner`](crate::Runner). A tree is `Clone`, `Send` and `Sync` when its leaves are,
/// and **a clone of a running tree is running too**, so it belongs with a clone of the context.
#[diagnostic::on_unimplemented(
    message = "this is not a tree for the context `{C}`",
    note = "a tree comes from `tree!`, and runs on the type named in its `context = ..;`"
)]
pub trait Tree<C>: Describe + Sized {
    /// `AS_CHILD`, the caller owns the tree and knows whether it is running. Otherwise the tree resumes if it is
    /// running, `entry` only says how it would start, and it knows its own `pickup`.
    #[doc(hidden)]
    fn __tick<const AS_CHILD: bool, K: Link>(
        &mut self,
        entry: Entry,
        pickup: Pickup,
        context: &mut C,
        link: K,
    ) -> Status;

    #[doc(hidden)]
    fn __end<K: Link>(&mut self, end: End, context: &mut C, link: K);

    /// Of an idle subtree.
    #[doc(hidden)]
    fn __forecast(&mut self, is_sure: bool, context: &mut C) -> Forecast;

    /// The archive gives the root's life.
    #[doc(hidden)]
    fn __transfer(&mut self, context: &mut C, archive: &mut Archive<'_>);

    /// Runs one tick. A tree that has finished starts again.
    ///
    /// If a leaf panicked in the previous call, this first does what [`halt`](Self::halt) does.
    #[inline]
    fn tick(&mut self, context: &mut C) -> Status {
        self.__tick::<false, _>(Entry::Start, Pickup::None, context, Unlinked)
    }

    /// Halts whatever runs, and sends every node back to its start. On an idle tree it calls no leaf.
    ///
    /// `hysteresis`, `resuming_sequence` and `run_once` keep their memory, a `cooldown` that was running begins to cool, and a
    /// `resumable` is suspended.
    #[inline]
    fn halt(&mut self, context: &mut C) {
        self.__end(End::Stop, context, Unlinked);
        self.__forget(Forget::AT_HALT);
    }

    /// Halts, and also clears the memory that [`halt`](Self::halt) keeps.
    #[inline]
    fn reset(&mut self, context: &mut C) {
        self.__end(End::Stop, context, Unlinked);
        self.__forget(Forget::AT_RESET);
    }

    /// [`tick`](Self::tick), telling `observer` what each node does.
    fn tick_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) -> Status {
        observed(self, observer, |tree, link| tree.__tick::<false, _>(Entry::Start, Pickup::None, context, link))
    }

    /// [`tick_observed`](Self::tick_observed), for a caller that [ticks only when needed](crate::wake). The leaves get `waker`, and the
    /// result says when the next tick is due. For no observer, pass `&mut ()`.
    fn tick_waking(
        &mut self,
        context: &mut C,
        waker: &Waker,
        observer: &mut (impl Observer + ?Sized),
    ) -> (Status, Due) {
        let (status, due, _) = tick_scheduled(self, context, waker, observer, 0);
        (status, due)
    }

    /// [`halt`](Self::halt), telling `observer` which nodes are halted.
    fn halt_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) {
        observed(self, observer, |tree, link| tree.__end(End::Stop, context, link));
        self.__forget(Forget::AT_HALT);
    }

    /// [`reset`](Self::reset), telling `observer` which nodes are halted.
    fn reset_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) {
        observed(self, observer, |tree, link| tree.__end(End::Stop, context, link));
        self.__forget(Forget::AT_RESET);
    }

    /// Saves places, counts, kept memory, variables and the time that timers have left. The tree goes on undisturbed. Needs
    /// the feature `alloc`.
    ///
    /// Equal states give equal bytes, on every platform, and every later release restores them.
    ///
    /// ```
    /// use bt_core::{Restored, prelude::*};
    ///
    /// let laps = || tree! { context = u32; repeat(3) { effect(|laps| *laps += 1) } };
    /// let (mut tree, mut fresh, mut done) = (laps(), laps(), 0);
    /// tree.tick(&mut done);
    /// tree.tick(&mut done);
    /// let bytes = tree.snapshot(&mut done)?;
    ///
    /// fresh.restore(&bytes, &mut done, Restored::StartAgain)?;
    /// assert_eq!((fresh.tick(&mut done), done), (Status::Success, 3));
    /// # Ok::<(), bt_core::SnapshotError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a live variable, a changed parameter or a key that is set cannot be stored, or the last call panicked.
    #[cfg(feature = "alloc")]
    fn snapshot(&mut self, context: &mut C) -> Result<alloc::vec::Vec<u8>, SnapshotError> {
        let mut bytes = alloc::vec::Vec::new();
        saving::save(self, &mut bytes, |tree, archive| tree.__transfer(context, archive))?;
        Ok(bytes)
    }

    /// `snapshot`, without an allocator. It gives the part of `buffer` that it filled.
    ///
    /// # Errors
    ///
    /// The same, or [`SnapshotError::BufferTooSmall`] with the size that is needed.
    fn snapshot_into<'b>(&mut self, context: &mut C, buffer: &'b mut [u8]) -> Result<&'b [u8], SnapshotError> {
        let mut sink = Buffer { bytes: buffer, length: 0 };
        saving::save(self, &mut sink, |tree, archive| tree.__transfer(context, archive))?;
        sink.bytes.get(..sink.length).ok_or(SnapshotError::BufferTooSmall(sink.length))
    }

    /// Puts this tree where a snapshot was taken. It calls no `start`, `tick` or `halt`. What was running then is running now, and
    /// is owed its end: see [`Restored`].
    ///
    /// The trees must have the same keywords, labels, variables and children. Counts and durations may differ: a timer has the
    /// time that it had left, but no more than its new duration, and a count that is already reached ends its node.
    ///
    /// # Errors
    ///
    /// If this tree is running, or the bytes are damaged, cut short or of another tree. The tree is then left as it was. After
    /// any other error, such as a variable whose type has changed, it is left reset.
    fn restore(&mut self, bytes: &[u8], context: &mut C, how: Restored) -> Result<(), SnapshotError> {
        saving::restore(self, bytes, how, |tree, archive| tree.__transfer(context, archive))
    }
}

#[tick_path]
fn observed<T: Describe, O: Observer, R>(
    tree: &mut T,
    mut observer: O,
    call: impl FnOnce(&mut T, Linked<'_, RefCell<O>>) -> R,
) -> R {
    observer.event(Event::Began(tree.tree_id()));
    let caller = RefCell::new(observer);
    let result = on_unwind(Linked::at_root(&caller), |link| call(tree, *link), |link| link.report_unwinding());
    caller.into_inner().event(Event::Ended);
    result
}

pub(crate) fn tick_scheduled<C>(
    tree: &mut impl Tree<C>,
    context: &mut C,
    waker: &Waker,
    mut observer: impl Observer,
    futures_to_pass_over: u32,
) -> (Status, Due, Futures) {
    observer.event(Event::Began(tree.tree_id()));
    let caller = Scheduler::new(observer, waker, futures_to_pass_over);
    let tick = |link: &mut _| tree.__tick::<false, _>(Entry::Start, Pickup::None, context, *link);
    let status = on_unwind(Linked::at_root(&caller), tick, |link| link.report_unwinding());
    let due = caller.due();
    caller.observer.into_inner().event(Event::Ended);
    // A tree that has finished would start again.
    let due = due.and(if status.is_running() { Next::OnWake } else { Next::Period });
    (status, due, caller.futures.get())
}

/// Makes a call that was erased. A plain one gets its own code again.
#[tick_path]
pub(crate) fn call_through<C>(tree: &mut impl Tree<C>, call: Call<'_>, context: &mut C, link: AnyLink<'_>) -> Status {
    // Only one tick folds into the caller: each level of projections would multiply a second copy.
    #[inline(never)]
    fn listening<C>(tree: &mut impl Tree<C>, call: Call<'_>, context: &mut C, link: impl Link) -> Status {
        make(tree, call, context, link)
    }

    fn make<C>(tree: &mut impl Tree<C>, call: Call<'_>, context: &mut C, link: impl Link) -> Status {
        match call {
            Call::TickAsChild(entry, pickup) => return tree.__tick::<true, _>(entry, pickup, context, link),
            Call::End(end) => tree.__end(end, context, link),
            Call::Forecast { is_sure, answer } => *answer = tree.__forecast(is_sure, context),
            Call::Transfer(archive) => archive.lend(&mut |archive| tree.__transfer(context, archive)),
        }
        Status::Failure
    }

    match link {
        None => make(tree, call, context, Unlinked),
        Some(link) => listening(tree, call, context, link),
    }
}

impl<C, T: Tree<C>> Tree<C> for &mut T {
    /// The owner may go on with the tree later, so even as a child it keeps track of its own runs.
    #[inline]
    fn __tick<const AS_CHILD: bool, K: Link>(
        &mut self,
        entry: Entry,
        pickup: Pickup,
        context: &mut C,
        link: K,
    ) -> Status {
        // Only the parent knows whether a suspended run is still wanted.
        if AS_CHILD && entry.resumes() && pickup.was_suspended() {
            let phase = if matches!(pickup, Pickup::CleanedUp) { Phase::CleanedUp } else { Phase::Suspended };
            self.__set_phase(phase.announced());
        }
        (**self).__tick::<false, K>(entry, Pickup::None, context, link)
    }

    #[inline]
    fn __end<K: Link>(&mut self, end: End, context: &mut C, link: K) {
        (**self).__end(end, context, link);
    }

    fn __forecast(&mut self, is_sure: bool, context: &mut C) -> Forecast {
        (**self).__forecast(is_sure, context)
    }

    fn __transfer(&mut self, context: &mut C, archive: &mut Archive<'_>) {
        if archive.restores_run() {
            self.__set_phase(Phase::Restored.announced());
        }
        (**self).__transfer(context, archive);
    }
}
