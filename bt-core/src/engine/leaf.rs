use super::list::{report_result, walk_one_node};
use super::{Entry, Memory, Nodes, Scope, Search, Shape, Watch};
use crate::Status;
use crate::observe::Event;

/// What one kind of leaf does.
pub trait LeafLogic<C>: Memory {
    const CAN_RUN: bool = true;

    fn tick(&mut self, entry: Entry, context: &mut C) -> Status;

    #[inline(always)]
    fn halt(&mut self, _: &mut C) {}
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
        if self.0.owes_end() {
            self.halt(0, context, watch);
        }
        self.0.forget(scope);
    }
}

impl<L: Memory> Shape for Leaf<L> {
    #[inline]
    fn __size(&self) -> u32 {
        1
    }

    fn __search(&self, search: &mut Search) {
        search.enters(1);
    }

    fn __owes_end(&self) -> bool {
        self.0.owes_end()
    }

    fn __forget(&mut self, scope: Scope) {
        self.0.forget(scope);
    }
}
