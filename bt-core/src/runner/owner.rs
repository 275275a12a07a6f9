use crate::archive::{Migration, Restored, SnapshotError};
use crate::model::Status;
use crate::traits::Observer;
use crate::tree::Tree;

/// Owns a tree and its context, and halts the tree when dropped.
///
/// That covers `return`, `?` and a panic that unwinds. With `std`, a `halt` that panics does not stop
/// the others. Nothing is dropped on `process::exit`, an abort or an unhandled signal. A halt that only
/// asks a server to cancel needs you to wait for the reply before you exit.
///
/// ```
/// use bt_core::{Runner, prelude::*};
/// use std::cell::Cell;
///
/// let motor_on = Cell::new(false);
/// let drive = tree! {
///     context = &Cell<bool>;
///     action(|on| { on.set(true); Status::Running }, halt = |on| on.set(false))
/// };
/// let mut runner = Runner::new(drive, &motor_on);
/// runner.tick();
/// assert!(motor_on.get());
/// drop(runner);
/// assert!(!motor_on.get());
/// ```
#[derive(Debug)]
pub struct Runner<T: Tree<C>, C, O: Observer = ()> {
    pub(super) tree: T,
    pub(super) context: C,
    pub(super) observer: O,
}

impl<T: Tree<C>, C> Runner<T, C> {
    /// A runner without an observer.
    pub fn new(tree: T, context: C) -> Self {
        Self::with_observer(tree, context, ())
    }
}

impl<T: Tree<C>, C, O: Observer> Runner<T, C, O> {
    /// A runner whose ticks and halts are all observed. Pass `&mut observer` to read it after the drop.
    pub fn with_observer(tree: T, context: C, observer: O) -> Self {
        Self { tree, context, observer }
    }

    /// See [`Tree::tick`].
    pub fn tick(&mut self) -> Status {
        if self.observer.__ignores_events() {
            self.tree.tick(&mut self.context)
        } else {
            self.tree.tick_observed(&mut self.context, &mut self.observer)
        }
    }

    /// See [`Tree::halt`].
    pub fn halt(&mut self) {
        if self.observer.__ignores_events() {
            self.tree.halt(&mut self.context);
        } else {
            self.tree.halt_observed(&mut self.context, &mut self.observer);
        }
    }

    /// See [`Tree::reset`].
    pub fn reset(&mut self) {
        self.halt();
        self.tree.reset(&mut self.context);
    }

    /// Halts the tree, and then puts another in its place. It gives the old one back. For trees of different types, run a
    /// `Box<dyn DynTree<C>>`.
    ///
    /// An observer that was made for the old tree ignores the new one, so replace that through [`observer_mut`](Self::observer_mut).
    pub fn replace_tree(&mut self, tree: T) -> T {
        self.halt();
        core::mem::replace(&mut self.tree, tree)
    }

    /// See [`Tree::snapshot`]. Needs the feature `alloc`.
    ///
    /// # Errors
    ///
    /// As there.
    #[cfg(feature = "alloc")]
    pub fn snapshot(&mut self) -> Result<alloc::vec::Vec<u8>, SnapshotError> {
        self.tree.snapshot(&mut self.context)
    }

    /// See [`Tree::snapshot_into`].
    ///
    /// # Errors
    ///
    /// As there.
    pub fn snapshot_into<'b>(&mut self, buffer: &'b mut [u8]) -> Result<&'b [u8], SnapshotError> {
        self.tree.snapshot_into(&mut self.context, buffer)
    }

    /// See [`Tree::restore`].
    ///
    /// # Errors
    ///
    /// As there.
    pub fn restore(&mut self, bytes: &[u8], how: Restored) -> Result<(), SnapshotError> {
        self.tree.restore(bytes, &mut self.context, how)
    }

    /// See [`Tree::migrate`].
    ///
    /// # Errors
    ///
    /// As there.
    pub fn migrate(&mut self, bytes: &[u8], how: Restored) -> Result<Migration, SnapshotError> {
        self.tree.migrate(bytes, &mut self.context, how)
    }

    /// The tree, for [describing](crate::describe) it.
    pub fn tree(&self) -> &T {
        &self.tree
    }

    /// The context.
    pub fn context(&self) -> &C {
        &self.context
    }

    /// The context, for updating it between ticks.
    pub fn context_mut(&mut self) -> &mut C {
        &mut self.context
    }

    /// The observer.
    pub fn observer(&self) -> &O {
        &self.observer
    }

    /// The observer, for attaching a note or the like.
    pub fn observer_mut(&mut self) -> &mut O {
        &mut self.observer
    }
}

impl<T: Tree<C>, C, O: Observer> Drop for Runner<T, C, O> {
    fn drop(&mut self) {
        self.halt_in_drop();
    }
}

/// A runner that a loop has borrowed. If the loop is left before its end, by a panic or as a dropped future, this halts the tree.
pub(super) struct Looping<'a, T: Tree<C>, C, O: Observer> {
    pub runner: &'a mut Runner<T, C, O>,
    pub has_ended: bool,
}

impl<T: Tree<C>, C, O: Observer> Drop for Looping<'_, T, C, O> {
    fn drop(&mut self) {
        if !self.has_ended {
            self.runner.halt_in_drop();
        }
    }
}

impl<T: Tree<C>, C, O: Observer> Runner<T, C, O> {
    #[cfg(not(feature = "std"))]
    fn halt_in_drop(&mut self) {
        self.halt();
    }

    #[cfg(feature = "std")]
    fn halt_in_drop(&mut self) {
        use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

        let Err(first_panic) = catch_unwind(AssertUnwindSafe(|| self.halt())) else { return };
        // Each attempt gets past one more panic, and a `future` can have two: its drop and its halt. The
        // observer may be the culprit, so it is left out.
        for _ in 0..=2 * self.tree.node_count() {
            if catch_unwind(AssertUnwindSafe(|| self.tree.halt(&mut self.context))).is_ok() {
                break;
            }
        }
        if !std::thread::panicking() {
            resume_unwind(first_panic);
        }
    }
}
