use core::cell::RefCell;

use bt_macros::tick_path;

use super::Describe;
use crate::model::Status;
use crate::protocol::{AnyLink, Call, End, Entry, Forget, Link, Linked, Unlinked, on_unwind};
use crate::traits::{Notice, Observer};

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
pub trait Tree<C>: Describe {
    /// `AS_CHILD`, the caller owns the tree and knows whether it is running. Otherwise the tree resumes if it is
    /// running, and `entry` only says how it would start.
    #[doc(hidden)]
    fn __tick<const AS_CHILD: bool, K: Link>(&mut self, entry: Entry, context: &mut C, link: K) -> Status;

    #[doc(hidden)]
    fn __end<K: Link>(&mut self, end: End, context: &mut C, link: K);

    /// Runs one tick. A tree that has finished starts again.
    ///
    /// If a leaf panicked in the previous call, this first does what [`halt`](Self::halt) does.
    #[inline]
    fn tick(&mut self, context: &mut C) -> Status {
        self.__tick::<false, _>(Entry::Start, context, Unlinked)
    }

    /// Halts whatever runs, and sends every node back to its start. On an idle tree it calls no leaf.
    ///
    /// `hysteresis`, `resuming_sequence`, `run_once` and `cooldown` keep their memory.
    #[inline]
    fn halt(&mut self, context: &mut C) {
        self.__end(End::Stop, context, Unlinked);
        self.__forget(Forget::Progress);
    }

    /// Halts, and also clears the memory that [`halt`](Self::halt) keeps.
    #[inline]
    fn reset(&mut self, context: &mut C) {
        self.__end(End::Stop, context, Unlinked);
        self.__forget(Forget::Everything);
    }

    /// [`tick`](Self::tick), telling `observer` what each node does.
    fn tick_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) -> Status {
        observed(self, observer, |tree, link| tree.__tick::<false, _>(Entry::Start, context, link))
    }

    /// [`halt`](Self::halt), telling `observer` which nodes are halted.
    fn halt_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) {
        observed(self, observer, |tree, link| tree.__end(End::Stop, context, link));
        self.__forget(Forget::Progress);
    }

    /// [`reset`](Self::reset), telling `observer` which nodes are halted.
    fn reset_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) {
        observed(self, observer, |tree, link| tree.__end(End::Stop, context, link));
        self.__forget(Forget::Everything);
    }
}

#[tick_path]
fn observed<T: Describe + ?Sized, O: Observer, R>(
    tree: &mut T,
    mut observer: O,
    call: impl FnOnce(&mut T, Linked<'_, RefCell<O>>) -> R,
) -> R {
    observer.__notice(Notice::Call(&|| tree.__fingerprint(0)));
    let caller = RefCell::new(observer);
    on_unwind(Linked::at_root(&caller), |link| call(tree, *link), |link| link.report_unwinding())
}

/// Makes a call that was erased. A plain one gets its own code again.
#[tick_path]
pub(crate) fn call_through<C>(tree: &mut impl Tree<C>, call: Call, context: &mut C, link: AnyLink<'_>) -> Status {
    // Only one tick folds into the caller: each level of projections would multiply a second copy.
    #[inline(never)]
    fn listening<C>(tree: &mut impl Tree<C>, call: Call, context: &mut C, link: impl Link) -> Status {
        make(tree, call, context, link)
    }

    fn make<C>(tree: &mut impl Tree<C>, call: Call, context: &mut C, link: impl Link) -> Status {
        match call {
            Call::TickAsChild(entry) => tree.__tick::<true, _>(entry, context, link),
            Call::End(end) => {
                tree.__end(end, context, link);
                Status::Failure
            }
        }
    }

    match link {
        None => make(tree, call, context, Unlinked),
        Some(link) => listening(tree, call, context, link),
    }
}

impl<C, T: Tree<C>> Tree<C> for &mut T {
    /// The owner may go on with the tree later, so even as a child it keeps track of its own runs.
    #[inline]
    fn __tick<const AS_CHILD: bool, K: Link>(&mut self, entry: Entry, context: &mut C, link: K) -> Status {
        (**self).__tick::<false, K>(entry, context, link)
    }

    #[inline]
    fn __end<K: Link>(&mut self, end: End, context: &mut C, link: K) {
        (**self).__end(end, context, link);
    }
}
