use core::cell::RefCell;

use crate::Status;
use crate::describe::Describe;
use crate::engine::{Call, Entry, Probe, Scope, Silent, Watch};
use crate::observe::Observer;

/// A behavior tree that runs on a context of type `C`. [`tree!`](crate::tree!) makes them.
///
/// Call these methods, but do not implement the trait: its required items are private and change.
///
/// A tree does not own its context, so **dropping a tree halts nothing**; call [`halt`](Self::halt)
/// or use a [`Runner`](crate::Runner). A tree is `Clone`, `Send` and `Sync` when its leaves are,
/// and **a clone of a running tree is running too**.
#[diagnostic::on_unimplemented(
    message = "this is not a tree for the context `{C}`",
    note = "a tree comes from `tree!`, and runs on the type named in its `context = ..;`"
)]
pub trait Tree<C>: Describe {
    #[doc(hidden)]
    fn __call<W: Watch>(&mut self, call: Call, context: &mut C, watch: W) -> Status;

    /// Runs one tick. A tree that has finished starts again.
    ///
    /// If a leaf panicked in the previous call, this first does what [`halt`](Self::halt) does.
    #[inline]
    fn tick(&mut self, context: &mut C) -> Status {
        self.__call(Call::Tick(Entry::Resume), context, Silent)
    }

    /// Halts whatever runs, and sends every node back to its start. On an idle tree it calls no leaf.
    ///
    /// `hysteresis`, `resuming_sequence`, `run_once` and `cooldown` keep their memory.
    #[inline]
    fn halt(&mut self, context: &mut C) {
        self.__call(Call::Rewind(Scope::Progress), context, Silent);
    }

    /// Halts, and also clears the memory that [`halt`](Self::halt) keeps.
    #[inline]
    fn reset(&mut self, context: &mut C) {
        self.__call(Call::Rewind(Scope::Everything), context, Silent);
    }

    /// [`tick`](Self::tick), telling `observer` what each node does.
    fn tick_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) -> Status {
        self.__call(Call::Tick(Entry::Resume), context, Probe::at_root(&RefCell::new(observer)))
    }

    /// [`halt`](Self::halt), telling `observer` which nodes are halted.
    fn halt_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) {
        self.__call(Call::Rewind(Scope::Progress), context, Probe::at_root(&RefCell::new(observer)));
    }

    /// [`reset`](Self::reset), telling `observer` which nodes are halted.
    fn reset_observed(&mut self, context: &mut C, observer: &mut (impl Observer + ?Sized)) {
        self.__call(Call::Rewind(Scope::Everything), context, Probe::at_root(&RefCell::new(observer)));
    }
}

impl<C, T: Tree<C>> Tree<C> for &mut T {
    #[inline]
    fn __call<W: Watch>(&mut self, call: Call, context: &mut C, watch: W) -> Status {
        (**self).__call(call, context, watch)
    }
}
