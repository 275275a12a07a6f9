use super::list::walk_one_node;
use super::{Entry, Nodes, Scope, Search, Shape, Watch};
use crate::Status;

/// Keeps a guard from running, which the macro cannot rule out for subtrees and custom nodes.
/// It is not a node of its own.
#[derive(Clone)]
pub struct Guard<N>(pub N);

impl<N> Guard<N> {
    #[inline(always)]
    fn tick<const APART: bool, C>(&mut self, entry: Entry, context: &mut C, watch: impl Watch) -> Status
    where
        N: Nodes<C>,
    {
        let status = self.0.tick_only::<APART, _>(entry, context, watch);
        if status.is_running() {
            self.0.halt(0, context, watch);
            return Status::Failure;
        }
        status
    }
}

impl<C, N: Nodes<C>> Nodes<C> for Guard<N> {
    const INSTANT: usize = 1;
    const WEIGHT: usize = N::WEIGHT;

    walk_one_node!();

    #[inline(always)]
    fn halt<W: Watch>(&mut self, _: usize, _: &mut C, _: W) {}

    #[inline]
    fn rewind<W: Watch>(&mut self, scope: Scope, context: &mut C, watch: W) {
        self.0.rewind(scope, context, watch);
    }
}

impl<N: Shape> Shape for Guard<N> {
    #[inline]
    fn __size(&self) -> u32 {
        self.0.__size()
    }

    fn __search(&self, search: &mut Search) {
        self.0.__search(search);
    }

    fn __owes_end(&self) -> bool {
        self.0.__owes_end()
    }

    fn __forget(&mut self, scope: Scope) {
        self.0.__forget(scope);
    }
}
