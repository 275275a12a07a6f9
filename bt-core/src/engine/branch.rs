use core::ops::ControlFlow;

use super::inlining::{Copies, HEAVY, TINY};
use super::list::{report_result, stop_with_status, walk_one_node};
use super::{Entry, Memory, Nodes, Scope, Search, Shape, Step, Watch};
use crate::Status;
use crate::observe::Event;

/// What one kind of control node or decorator does with its children.
///
/// A policy sets itself up when `entry` starts a run, so it need not clean up after one. It must
/// resume or halt each running child on every tick, and halt no child that is not running.
pub trait Policy<C>: Memory {
    /// Whether it can return Running when no child did.
    const CAN_WAIT: bool = true;

    const COPIES: Copies = Copies::Two;

    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status;

    /// Called only while this node is running. The default suits a decorator whose child always is.
    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(0);
    }

    /// Pays what is still owed. The children have been rewound already.
    #[inline(always)]
    fn rewind(&mut self, _: &mut C) {}
}

/// A policy's view of its children.
#[expect(clippy::len_without_is_empty, reason = "a branch always has a child")]
pub trait ChildNodes<C> {
    fn len(&self) -> usize;

    /// See [`Nodes::INSTANT`].
    fn instant(&self) -> usize;

    fn context(&mut self) -> &mut C;

    /// See [`Nodes::walk`]. `None` means that the walk went past the last child.
    fn walk<B>(&mut self, first: Step, next: impl FnMut(usize, Status) -> ControlFlow<B, Step>) -> Option<B>;

    /// Out of range, it fails.
    fn tick(&mut self, step: Step) -> Status;

    /// Out of range, it does nothing.
    fn halt(&mut self, index: usize);

    fn rewind(&mut self, scope: Scope);

    /// Ticks a decorator's child.
    #[inline(always)]
    fn tick_only(&mut self, running: bool) -> Status {
        self.tick(Step::new(0, running))
    }
}

/// A node with children.
#[derive(Clone)]
pub struct Branch<P, L>(pub P, pub L);

impl<P, L> Branch<P, L> {
    #[inline(always)]
    fn tick<const APART: bool, C>(&mut self, entry: Entry, context: &mut C, watch: impl Watch) -> Status
    where
        P: Policy<C>,
        L: Nodes<C>,
    {
        if const { L::WEIGHT <= TINY } {
            self.tick_inline(entry, context, watch)
        } else if APART {
            self.tick_apart(entry, context, watch)
        } else {
            self.tick_either_way(entry, context, watch)
        }
    }

    #[inline(never)]
    fn tick_apart<C>(&mut self, entry: Entry, context: &mut C, watch: impl Watch) -> Status
    where
        P: Policy<C>,
        L: Nodes<C>,
    {
        self.tick_inline(entry, context, watch)
    }

    #[inline]
    fn tick_either_way<C>(&mut self, entry: Entry, context: &mut C, watch: impl Watch) -> Status
    where
        P: Policy<C>,
        L: Nodes<C>,
    {
        self.tick_inline(entry, context, watch)
    }

    #[inline(always)]
    fn tick_inline<C>(&mut self, entry: Entry, context: &mut C, watch: impl Watch) -> Status
    where
        P: Policy<C>,
        L: Nodes<C>,
    {
        watch.report(Event::Tick);
        let mut children = Attached { list: &mut self.1, context, watch: watch.first_child() };
        report_result(watch, self.0.tick(entry, &mut children))
    }
}

impl<C, P: Policy<C>, L: Nodes<C>> Nodes<C> for Branch<P, L> {
    const INSTANT: usize = (!P::CAN_WAIT && L::INSTANT == L::LEN) as usize;
    const WEIGHT: usize = P::COPIES.weight_of_branch(L::WEIGHT, L::INSTANT + 1 < L::LEN);

    walk_one_node!();

    #[inline]
    fn halt<W: Watch>(&mut self, _: usize, context: &mut C, watch: W) {
        watch.report(Event::Halt);
        self.0.halt(&mut Attached { list: &mut self.1, context, watch: watch.first_child() });
    }

    #[inline]
    fn rewind<W: Watch>(&mut self, scope: Scope, context: &mut C, watch: W) {
        self.1.rewind(scope, context, watch.first_child());
        self.0.rewind(context);
        self.0.forget(scope);
    }
}

impl<P: Memory, L: Shape> Shape for Branch<P, L> {
    #[inline]
    fn __size(&self) -> u32 {
        1 + self.1.__size()
    }

    fn __search(&self, search: &mut Search) {
        if search.enters(self.__size()) {
            self.1.__search(search);
        }
    }

    fn __owes_end(&self) -> bool {
        self.0.owes_end() || self.1.__owes_end()
    }

    fn __forget(&mut self, scope: Scope) {
        self.1.__forget(scope);
        self.0.forget(scope);
    }
}

struct Attached<'a, L, C, W> {
    list: &'a mut L,
    context: &'a mut C,
    watch: W,
}

impl<C, L: Nodes<C>, W: Watch> ChildNodes<C> for Attached<'_, L, C, W> {
    #[inline(always)]
    fn len(&self) -> usize {
        L::LEN
    }

    #[inline(always)]
    fn instant(&self) -> usize {
        L::INSTANT
    }

    #[inline(always)]
    fn context(&mut self) -> &mut C {
        self.context
    }

    #[inline(always)]
    fn walk<B>(&mut self, first: Step, mut next: impl FnMut(usize, Status) -> ControlFlow<B, Step>) -> Option<B> {
        if const { L::WEIGHT > HEAVY } {
            self.list.walk::<true, W, B>(0, first, self.context, self.watch, &mut next).break_value()
        } else {
            self.list.walk::<false, W, B>(0, first, self.context, self.watch, &mut next).break_value()
        }
    }

    #[inline(always)]
    fn tick(&mut self, step: Step) -> Status {
        self.walk(step, stop_with_status).unwrap_or(Status::Failure)
    }

    #[inline(always)]
    fn halt(&mut self, index: usize) {
        if index < L::LEN {
            if const { L::WEIGHT <= TINY } {
                self.list.halt(index, self.context, self.watch);
            } else {
                halt_apart(self.list, index, self.context, self.watch);
            }
        }
    }

    #[inline(always)]
    fn rewind(&mut self, scope: Scope) {
        self.list.rewind(scope, self.context, self.watch);
    }
}

/// Cold, so that halting code stays out of the path of an ordinary tick.
#[cold]
#[inline]
fn halt_apart<C>(list: &mut impl Nodes<C>, index: usize, context: &mut C, watch: impl Watch) {
    list.halt(index, context, watch);
}
