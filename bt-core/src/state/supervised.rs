use core::marker::PhantomData;

use bt_macros::tick_path;

use super::Bits;
use crate::model::Status;
use crate::protocol::{Env, Step};
use crate::traits::{Children, Sealed};

/// Lends the children to the user's control, and keeps the halting promise whatever it does.
pub(crate) struct Supervised<'a, const BYTES: usize, C, L, E> {
    context: &'a mut C,
    env: &'a mut E,
    running: &'a mut Bits<BYTES>,
    ticked: Bits<BYTES>,
    /// Still set after a call only if a child panicked and the control caught it.
    in_child: bool,
    locals: PhantomData<L>,
}

#[tick_path]
impl<'a, const BYTES: usize, C, L, E: Env<C, L>> Supervised<'a, BYTES, C, L, E> {
    pub(crate) fn new(context: &'a mut C, env: &'a mut E, running: &'a mut Bits<BYTES>) -> Self {
        Self { context, env, running, ticked: Bits::EMPTY, in_child: false, locals: PhantomData }
    }

    /// Halts the running children that were not ticked, or all of them unless the control goes on.
    pub(crate) fn finish(mut self, goes_on: bool) {
        self.recover();
        for child in 0..self.len() {
            if !(goes_on && self.ticked.contains(child)) {
                self.halt(child);
            }
        }
    }

    fn call<T>(&mut self, call: impl FnOnce(&mut E, &mut C) -> T) -> T {
        self.in_child = true;
        let result = self.env.expecting_panic(|env| call(env, self.context));
        self.in_child = false;
        result
    }

    fn recover(&mut self) {
        if self.in_child {
            let running = self.running.clone();
            self.call(|env, context| env.recover(context, |child| running.contains(child)));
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

    #[inline]
    fn tick(&mut self, index: usize) -> Status {
        self.recover();
        let running = self.running.contains(index);
        if running && self.ticked.contains(index) {
            return Status::Running;
        }
        if !running {
            // In case it panics.
            self.running.set(index, true);
        }
        let answer = self.call(|env, context| env.tick(Step::to(index, running), context));
        self.ticked.set(index, true);
        self.running.set(index, answer.is_running());
        answer.status()
    }

    #[inline]
    fn halt(&mut self, index: usize) {
        self.recover();
        if self.running.contains(index) {
            self.call(|env, context| env.halt(index, context));
            self.running.set(index, false);
        }
    }
}
