use core::cell::RefCell;

use bt_macros::tick_path;

use super::Describe;
use crate::model::Status;
use crate::protocol::{AnyLink, Call, Entry, Forget, Link, Linked, Unlinked, on_unwind};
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
    #[doc(hidden)]
    fn __call<K: Link>(&mut self, call: Call, context: &mut C, link: K) -> Status;

    /// Runs one tick. A tree that has finished starts again.
    ///
    /// If a leaf panicked in the previous call, this first does what [`halt`](Self::halt) does.
    #[inline]
    fn tick(&mut self, context: &mut C) -> Status {
        self.__call(Call::Tick(Entry::Start), context, Unlinked)
    }

    /// Halts whatever runs, and sends every node back to its start. On an idle tree it calls no leaf.
    ///
    /// `hysteresis`, `resuming_sequence`, `run_once` and `cooldown` keep their memory.
    #[inline]
    fn halt(&mut self, context: &mut C) {
        self.__call(Call::Stop, context, Unlinked);
        self.__forget(Forget::Progress);
    }

    /// Halts, and also clears the memory that [`halt`](Self::halt) keeps.
    #[inline]
    fn reset(&mut self, context: &mut C) {
        self.__call(Call::Stop, context, Unlinked);
        self.__forget(Forget::Everything);
    }

    /// [`tick`](Self::tick), telling `observer` what each node does.
    fn tick_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) -> Status {
        call_observed(self, Call::Tick(Entry::Start), context, observer)
    }

    /// [`halt`](Self::halt), telling `observer` which nodes are halted.
    fn halt_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) {
        call_observed(self, Call::Stop, context, observer);
        self.__forget(Forget::Progress);
    }

    /// [`reset`](Self::reset), telling `observer` which nodes are halted.
    fn reset_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) {
        call_observed(self, Call::Stop, context, observer);
        self.__forget(Forget::Everything);
    }
}

#[tick_path]
fn call_observed<C>(
    tree: &mut (impl Tree<C> + ?Sized),
    call: Call,
    context: &mut C,
    mut observer: impl Observer,
) -> Status {
    observer.__notice(Notice::Call(&|| tree.__fingerprint(0)));
    let caller = RefCell::new(observer);
    on_unwind(Linked::at_root(&caller), |link| tree.__call(call, context, *link), |link| link.report_unwinding())
}

/// Gives a plain call its own code again, after its link was erased.
#[tick_path]
pub(crate) fn call_through<C>(tree: &mut impl Tree<C>, call: Call, context: &mut C, link: AnyLink<'_>) -> Status {
    match link {
        None => tree.__call(call, context, Unlinked),
        Some(link) => tree.__call(call, context, link),
    }
}

impl<C, T: Tree<C>> Tree<C> for &mut T {
    #[inline]
    fn __call<K: Link>(&mut self, call: Call, context: &mut C, link: K) -> Status {
        let call = match call {
            // The owner may go on with the tree later, so it must keep track of its own runs.
            Call::TickAsChild(entry) => Call::Tick(entry),
            Call::Tick(_) | Call::Halt | Call::Stop => call,
        };
        (**self).__call(call, context, link)
    }
}
