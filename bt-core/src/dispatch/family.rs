//! The environment that a node's logic gets.

use core::ops::ControlFlow;
use core::task::Waker;

use bt_macros::tick_path;

use super::children::Children;
use super::tuning;
use crate::model::Event;
use crate::protocol::{Answer, Entry, Env, Forget, Link, Step, Wake, on_unwind};

pub struct Family<'a, All, L, K> {
    pub children: &'a mut All,
    pub locals: &'a mut L,
    /// The first child's.
    pub link: K,
}

#[tick_path]
impl<C, L, All: Children<C, L>, K: Link> Env<C, L> for Family<'_, All, L, K> {
    fn locals(&mut self) -> &mut L {
        self.locals
    }

    fn wake(&self, when: impl FnOnce() -> Wake) {
        self.link.wake(when);
    }

    fn waker(&self) -> &Waker {
        self.link.waker()
    }

    fn children(&self) -> usize {
        const { All::TRAITS.count }
    }

    fn walk<B>(
        &mut self,
        mut first: Step,
        context: &mut C,
        mut next: impl FnMut(usize, Answer) -> ControlFlow<B, Step>,
    ) -> Option<B> {
        self.children.walk::<false, All, K, B>(0, &mut first, context, self.locals, self.link, &mut next)
    }

    fn walk_guards<B>(
        &mut self,
        mut first: Step,
        context: &mut C,
        mut next: impl FnMut(usize, Answer) -> ControlFlow<B, Step>,
    ) -> Option<B> {
        self.children.walk::<true, All, K, B>(0, &mut first, context, self.locals, self.link, &mut next)
    }

    fn in_rounds(&mut self, mut round: impl FnMut(&mut Self) -> ControlFlow<Answer>) -> Answer {
        loop {
            if let ControlFlow::Break(answer) = round(self) {
                return answer;
            }
            tuning::stop_hoisting();
        }
    }

    fn knowing_running(
        &mut self,
        entry: Entry,
        remembered: usize,
        mut tick: impl FnMut(&mut Self, Option<usize>) -> Answer,
    ) -> Answer {
        tuning::knowing_running::<All, C, L>(entry, remembered, |running| tick(self, running))
    }

    fn halt(&mut self, child: usize, context: &mut C) {
        tuning::halt(self.children, child, context, self.locals, self.link);
    }

    fn expecting_panic<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T {
        on_unwind(self.link, |_| call(self), |link| link.report_unwinding())
    }

    fn recover(&mut self, context: &mut C, was_running: impl Fn(usize) -> bool) {
        self.children.settle(0, context, self.locals, self.link, &|child, link| {
            if was_running(child) {
                link.report(Event::Interrupted);
            }
        });
        self.children.__forget(Forget::Progress);
    }
}
