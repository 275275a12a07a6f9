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

use core::marker::PhantomData;

use bt_macros::tick_path;

use crate::model::Status;
use crate::protocol::{Answer, Entry, Env, Logic, Memory, Reply, Step};
use crate::state::Bits;
use crate::traits::{Children, Control, Sealed};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<const BYTES: usize, T> {
    control: T,
    running: Bits<BYTES>,
}

#[tick_path]
impl<const BYTES: usize, T> Node<BYTES, T> {
    pub fn new(control: T) -> Self {
        Self { control, running: Bits::EMPTY }
    }
}

#[tick_path]
impl<C, L, const BYTES: usize, T: Control<C>> Logic<C, L> for Node<BYTES, T> {
    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        if entry.starts() {
            self.running = Bits::EMPTY;
            self.control.start(context);
        }
        let running = &mut self.running;
        let mut children = Supervised { context, env, running, ticked: Bits::EMPTY, inside: None, locals: PhantomData };
        let status = self.control.tick(&mut children);
        children.recover();
        for child in 0..children.len() {
            if !(status.is_running() && children.ticked.contains(child)) {
                children.halt(child);
            }
        }
        status.into()
    }
}

#[tick_path]
impl<const BYTES: usize, T> Memory for Node<BYTES, T> {
    fn each_running(&self, children: usize, name: impl FnMut(usize)) {
        self.running.each(children, name);
    }
}

/// Lends the children to the user's control, and keeps the halting promise whatever it does.
struct Supervised<'a, const BYTES: usize, C, L, E> {
    context: &'a mut C,
    env: &'a mut E,
    running: &'a mut Bits<BYTES>,
    ticked: Bits<BYTES>,
    /// The child being called. It is still set afterwards only if the control caught a panic from it.
    inside: Option<usize>,
    locals: PhantomData<L>,
}

#[tick_path]
impl<const BYTES: usize, C, L, E: Env<C, L>> Supervised<'_, BYTES, C, L, E> {
    fn call<T>(&mut self, child: usize, call: impl FnOnce(&mut E, &mut C) -> T) -> T {
        self.inside = Some(child);
        let result = self.env.expecting_panic(|env| call(env, self.context));
        self.inside = None;
        result
    }

    fn recover(&mut self) {
        if let Some(panicked) = self.inside {
            let running = self.running.clone();
            self.call(panicked, |env, context| {
                env.recover(context, |child| child == panicked || running.contains(child));
            });
            *self.running = Bits::EMPTY;
        }
    }
}

impl<const BYTES: usize, C, L, E> Sealed for Supervised<'_, BYTES, C, L, E> {}

#[tick_path]
impl<const BYTES: usize, C, L, E: Env<C, L>> Children<C> for Supervised<'_, BYTES, C, L, E> {
    fn len(&self) -> usize {
        self.env.children()
    }

    fn context(&mut self) -> &mut C {
        self.context
    }

    fn tick(&mut self, index: usize) -> Status {
        self.recover();
        let running = self.running.contains(index);
        if running && self.ticked.contains(index) {
            return Status::Running;
        }
        let answer = self.call(index, |env, context| env.tick(Step::to(index, running), context));
        self.ticked.set(index, true);
        self.running.set(index, answer.is_running());
        Reply::from(answer).status
    }

    fn halt(&mut self, index: usize) {
        self.recover();
        if self.running.contains(index) {
            self.running.set(index, false);
            self.call(index, |env, context| env.halt(index, context));
        }
    }
}
