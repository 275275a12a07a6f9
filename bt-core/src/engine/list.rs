//! Lists of sibling nodes: one node, or a tuple of lists.

use core::ops::ControlFlow;

use super::{Entry, Scope, Search, Shape, Step, Watch};
use crate::Status;
use crate::observe::Event;

/// Sibling nodes. A single node is a list of one, which saves a level of rustc's recursion limit.
pub trait Nodes<C>: Shape {
    const LEN: usize;

    /// How many nodes at the front never return Running. Too few is safe, and only costs speed.
    const INSTANT: usize;

    /// Roughly how much code a tick has: the number of nodes, with one for the inside of a subtree.
    const WEIGHT: usize;

    /// Ticks the node that `step` names, then each later one that `next` asks for. The nodes are
    /// numbered from `base`.
    ///
    /// It only moves forward, so it compiles to one jump and then straight-line code. A loop around
    /// "tick child i" would let LLVM hoist every child's loads to the top of each tick.
    fn walk<W: Watch, B>(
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

    /// Ticks one node. Out of range, it fails.
    #[inline(always)]
    fn tick_one<W: Watch>(&mut self, step: Step, context: &mut C, watch: W) -> Status {
        let walked = self.walk(0, step, context, watch, &mut stop_with_status);
        walked.break_value().unwrap_or(Status::Failure)
    }

    /// Ticks a list of one.
    #[inline(always)]
    fn tick_only<W: Watch>(&mut self, entry: Entry, context: &mut C, watch: W) -> Status {
        self.tick_one(Step { index: 0, entry }, context, watch)
    }
}

#[inline(always)]
fn stop_with_status(_: usize, status: Status) -> ControlFlow<Status, Step> {
    ControlFlow::Break(status)
}

/// `LEN` and `walk` for a single node with an inherent `tick`.
macro_rules! walk_one_node {
    () => {
        const LEN: usize = 1;

        #[inline(always)]
        fn walk<W: Watch, B>(
            &mut self,
            base: usize,
            step: $crate::engine::Step,
            context: &mut C,
            watch: W,
            next: &mut impl FnMut(usize, Status) -> core::ops::ControlFlow<B, $crate::engine::Step>,
        ) -> core::ops::ControlFlow<B, $crate::engine::Step> {
            if step.index == base {
                next(base, self.tick(step.entry, context, watch))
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

macro_rules! tuple_list {
    ($($List:ident $field:tt)+) => {
        impl<$($List: Shape),+> Shape for ($($List,)+) {
            #[inline]
            fn __size(&self) -> u32 {
                0 $(+ self.$field.__size())+
            }

            fn __search(&self, search: &mut Search) {
                $(self.$field.__search(search);)+
            }
        }

        #[allow(unused_assignments, reason = "the position also moves past the last list")]
        impl<C, $($List: Nodes<C>),+> Nodes<C> for ($($List,)+) {
            const LEN: usize = 0 $(+ $List::LEN)+;

            const WEIGHT: usize = 0 $(+ $List::WEIGHT)+;

            const INSTANT: usize = {
                let (mut instant, mut len) = (0, 0);
                $(
                    instant += if instant == len { $List::INSTANT } else { 0 };
                    len += $List::LEN;
                )+
                instant
            };

            #[inline(always)]
            fn walk<W: Watch, B>(
                &mut self,
                mut base: usize,
                mut step: Step,
                context: &mut C,
                mut watch: W,
                next: &mut impl FnMut(usize, Status) -> ControlFlow<B, Step>,
            ) -> ControlFlow<B, Step> {
                let first = base;
                $(
                    // All but the last list are as long as the first. Equality tests become a jump table.
                    if L0::LEN == 1 || step.index.wrapping_sub(first) / L0::LEN == $field {
                        match self.$field.walk(base, step, context, watch, next) {
                            ControlFlow::Continue(following) => step = following,
                            stop @ ControlFlow::Break(_) => return stop,
                        }
                    }
                    base += $List::LEN;
                    watch = watch.past(&self.$field);
                )+
                ControlFlow::Continue(step)
            }

            #[inline(always)]
            fn halt<W: Watch>(&mut self, mut index: usize, context: &mut C, mut watch: W) {
                $(
                    if index < $List::LEN {
                        return self.$field.halt(index, context, watch);
                    }
                    index -= $List::LEN;
                    watch = watch.past(&self.$field);
                )+
            }

            #[inline]
            fn rewind<W: Watch>(&mut self, scope: Scope, context: &mut C, mut watch: W) {
                $(
                    self.$field.rewind(scope, context, watch);
                    watch = watch.past(&self.$field);
                )+
            }
        }
    };
}

/// Implements every prefix of two or more. `tree!` nests tuples for longer lists.
macro_rules! tuple_lists {
    ([$($done:tt)+]) => {};
    ([$($done:tt)+] $List:ident $field:tt $($rest:tt)*) => {
        tuple_list!($($done)+ $List $field);
        tuple_lists!([$($done)+ $List $field] $($rest)*);
    };
}

tuple_lists!([L0 0] L1 1 L2 2 L3 3 L4 4 L5 5 L6 6 L7 7 L8 8 L9 9 L10 10 L11 11 L12 12 L13 13 L14 14 L15 15);
