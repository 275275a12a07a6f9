//! Lists of sibling nodes: one node, or a tuple of lists.

use core::ops::ControlFlow;

use super::{Entry, Scope, Shape, Step, Watch};
use crate::Status;
use crate::observe::Event;

/// Sibling nodes. A single node is a list of one, which saves a level of rustc's recursion limit.
pub trait Nodes<C>: Shape {
    const LEN: usize;

    /// How many nodes at the front never return Running. Too few is safe, and only costs speed.
    const INSTANT: usize;

    /// Roughly how much code a tick has: the number of nodes, with each copy counted.
    const WEIGHT: usize;

    /// Ticks the node that `step` names, then each later one that `next` asks for. The nodes are
    /// numbered from `base`.
    ///
    /// It only moves forward, so it compiles to one jump and then straight-line code. A loop around
    /// "tick child i" would let LLVM hoist every child's loads to the top of each tick.
    ///
    /// `APART` says that the list is heavy, as `inlining.rs` counts it.
    fn walk<const APART: bool, W: Watch, B>(
        &mut self,
        base: usize,
        step: Step,
        context: &mut C,
        watch: W,
        next: &mut impl FnMut(usize, Status) -> ControlFlow<B, Step>,
    ) -> ControlFlow<B, Step>;

    /// Halts the node at `index`, which must be running. Out of range, it does nothing.
    fn halt<W: Watch>(&mut self, index: usize, context: &mut C, watch: W);

    /// Halts each action that has started, by its own flag, and forgets what `scope` covers.
    fn rewind<W: Watch>(&mut self, scope: Scope, context: &mut C, watch: W);

    /// Ticks a list of one.
    #[inline(always)]
    fn tick_only<const APART: bool, W: Watch>(&mut self, entry: Entry, context: &mut C, watch: W) -> Status {
        let walked = self.walk::<APART, W, _>(0, Step { index: 0, entry }, context, watch, &mut stop_with_status);
        walked.break_value().unwrap_or(Status::Failure)
    }
}

#[inline(always)]
pub(super) fn stop_with_status(_: usize, status: Status) -> ControlFlow<Status, Step> {
    ControlFlow::Break(status)
}

/// `LEN` and `walk` for a single node with an inherent `tick`.
macro_rules! walk_one_node {
    () => {
        const LEN: usize = 1;

        #[inline(always)]
        fn walk<const APART: bool, W: Watch, B>(
            &mut self,
            base: usize,
            step: $crate::engine::Step,
            context: &mut C,
            watch: W,
            next: &mut impl FnMut(usize, Status) -> core::ops::ControlFlow<B, $crate::engine::Step>,
        ) -> core::ops::ControlFlow<B, $crate::engine::Step> {
            if step.index == base {
                next(base, self.tick::<APART, C>(step.entry, context, watch))
            } else {
                core::ops::ControlFlow::Continue(step)
            }
        }
    };
}
pub(super) use walk_one_node;

/// Tells the observer how a node answered, and passes the answer on.
#[inline(always)]
pub(super) fn report_result(watch: impl Watch, status: Status) -> Status {
    watch.report(|node| Event::Result(node, status));
    status
}
