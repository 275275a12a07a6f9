use super::list::{report_result, walk_one_node};
use super::{Entry, Nodes, Scope, Search, Shape, Watch};
use crate::Status;
use crate::observe::Event;

/// What one kind of leaf does.
pub trait LeafLogic<C> {
    const CAN_RUN: bool = true;

    fn tick(&mut self, entry: Entry, context: &mut C) -> Status;

    /// Whether user code has started and is owed an end.
    #[inline(always)]
    fn is_started(&self) -> bool {
        false
    }

    #[inline(always)]
    fn halt(&mut self, _: &mut C) {}

    /// Clears the memory that survives a halt.
    #[inline(always)]
    fn forget(&mut self) {}
}

/// A node without children.
#[derive(Clone)]
pub struct Leaf<L>(pub L);

impl<L> Leaf<L> {
    #[inline(always)]
    fn tick<const APART: bool, C>(&mut self, entry: Entry, context: &mut C, watch: impl Watch) -> Status
    where
        L: LeafLogic<C>,
    {
        watch.report(Event::Tick);
        report_result(watch, self.0.tick(entry, context))
    }
}

impl<C, L: LeafLogic<C>> Nodes<C> for Leaf<L> {
    const INSTANT: usize = !L::CAN_RUN as usize;
    const WEIGHT: usize = 1;

    walk_one_node!();

    #[inline(always)]
    fn halt<W: Watch>(&mut self, _: usize, context: &mut C, watch: W) {
        watch.report(Event::Halt);
        self.0.halt(context);
    }

    #[inline]
    fn rewind<W: Watch>(&mut self, scope: Scope, context: &mut C, watch: W) {
        if self.0.is_started() {
            self.halt(0, context, watch);
        }
        if scope == Scope::Everything {
            self.0.forget();
        }
    }
}

impl<L> Shape for Leaf<L> {
    #[inline]
    fn __size(&self) -> u32 {
        1
    }

    fn __search(&self, search: &mut Search) {
        search.enters(1);
    }
}
