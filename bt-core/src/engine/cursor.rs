use core::ops::ControlFlow;

use super::{ChildNodes, Entry, Step};
use crate::Status;

/// The one child, or arm, of a node that is running. It means nothing while the node is idle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor(u8);

impl Cursor {
    #[inline(always)]
    pub(crate) fn get(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "`tree!` allows 255 children")]
    pub(crate) fn set(&mut self, index: usize) {
        self.0 = index as u8;
    }

    /// Resumes the running child, or starts the first. After each child that finishes, `route` ends
    /// the node or names a later child. Past the last child the answer is `past_the_end`.
    #[inline(always)]
    pub(crate) fn follow<C>(
        &mut self,
        entry: Entry,
        children: &mut impl ChildNodes<C>,
        past_the_end: Status,
        route: impl Fn(usize, Status) -> ControlFlow<Status, usize>,
    ) -> Status {
        let first = if entry.resumes() { Step::new(self.get(), true) } else { Step::start(0) };
        let stopped = children.walk(
            first,
            #[inline(always)]
            |index, status| {
                if status.is_running() {
                    self.set(index);
                    return ControlFlow::Break(status);
                }
                route(index, status).map_continue(Step::start)
            },
        );
        stopped.unwrap_or(past_the_end)
    }

    /// Ticks the child of `arm`, after halting that of any other arm. Without a child, it fails.
    #[inline(always)]
    pub(crate) fn switch_to<C>(
        &mut self,
        arm: usize,
        entry: Entry,
        children: &mut impl ChildNodes<C>,
        child_of: impl Fn(usize) -> usize,
    ) -> Status {
        let resumes = entry.resumes() && self.get() == arm;
        if !resumes {
            if entry.resumes() {
                children.halt(child_of(self.get()));
            }
            self.set(arm);
        }
        children.tick(Step::new(child_of(arm), resumes))
    }
}
