//! Control: your own composite, from a value that implements [`Control`].
//!
//! The value only chooses which children to tick. The library halts each running child that was not
//! ticked, and all of them when the node finishes or is halted.
//!
//! ```
//! use bt_core::{Children, Control, prelude::*};
//!
//! /// Runs the child whose number is in the context.
//! struct Pick;
//!
//! impl Control<usize> for Pick {
//!     fn tick(&mut self, children: &mut impl Children<usize>) -> Status {
//!         let index = *children.context();
//!         children.tick(index)
//!     }
//! }
//!
//! let mut tree = tree! { control(Pick) { always_running, always_success } };
//! assert_eq!(tree.tick(&mut 0), Status::Running);
//! assert_eq!(tree.tick(&mut 1), Status::Success); // and the first child is halted
//! ```

use crate::control::Sealed;
use crate::engine::{Bits, ChildNodes, Entry, Memory, Policy, Scope, Step};
use crate::{Children, Control, Status};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<const BYTES: usize, T> {
    control: T,
    running: Bits<BYTES>,
}

impl<const BYTES: usize, T> Logic<BYTES, T> {
    #[inline(always)]
    pub fn new(control: T) -> Self {
        Self { control, running: Bits::EMPTY }
    }
}

impl<const BYTES: usize, T> Memory for Logic<BYTES, T> {}

impl<C, const BYTES: usize, T: Control<C>> Policy<C> for Logic<BYTES, T> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if entry.starts() {
            self.running = Bits::EMPTY;
            self.control.start(children.context());
        }
        let mut supervised = Supervised { children, running: &mut self.running, ticked: Bits::EMPTY, in_child: false };
        let status = self.control.tick(&mut supervised);
        supervised.recover();
        for index in 0..supervised.children.len() {
            if !(status.is_running() && supervised.ticked.contains(index)) {
                supervised.halt(index);
            }
        }
        status
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        self.running.halt_each(children);
    }
}

/// Lends the children to the user's policy, and keeps the halting promise whatever it does.
struct Supervised<'a, const BYTES: usize, N> {
    children: &'a mut N,
    running: &'a mut Bits<BYTES>,
    ticked: Bits<BYTES>,
    /// Still set after a call only if a child panicked and the policy caught it.
    in_child: bool,
}

impl<const BYTES: usize, N> Supervised<'_, BYTES, N> {
    #[inline(always)]
    fn recover<C>(&mut self)
    where
        N: ChildNodes<C>,
    {
        if self.in_child {
            self.children.rewind(Scope::Progress);
            *self.running = Bits::EMPTY;
            self.in_child = false;
        }
    }
}

impl<const BYTES: usize, N> Sealed for Supervised<'_, BYTES, N> {}

impl<C, const BYTES: usize, N: ChildNodes<C>> Children<C> for Supervised<'_, BYTES, N> {
    #[inline]
    fn len(&self) -> usize {
        self.children.len()
    }

    #[inline]
    fn context(&mut self) -> &mut C {
        self.children.context()
    }

    #[inline]
    fn tick(&mut self, index: usize) -> Status {
        self.recover();
        let running = self.running.contains(index);
        if running && self.ticked.contains(index) {
            return Status::Running;
        }
        self.in_child = true;
        let status = self.children.tick(Step::new(index, running));
        self.in_child = false;
        self.ticked.set(index, true);
        self.running.set(index, status.is_running());
        status
    }

    #[inline]
    fn halt(&mut self, index: usize) {
        self.recover();
        if self.running.contains(index) {
            self.running.set(index, false);
            self.in_child = true;
            self.children.halt(index);
            self.in_child = false;
        }
    }
}
