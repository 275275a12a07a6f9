//! A whole tree as the child of a `subtree` node.

use super::check::{Decoy, Holds, Never};
use super::inlining::HEAVY;
use super::list::walk_one_node;
use super::{Call, Entry, ErasedProbe, Nodes, Scope, Search, Shape, Silent, Watch};
use crate::describe::Describe;
use crate::{Status, Tree};

/// Finds a subtree's context inside the outer one.
pub trait Lens<C, T> {
    fn call<W: Watch>(&mut self, tree: &mut T, call: Call, context: &mut C, watch: W) -> Status;
}

/// The subtree shares the outer context.
#[derive(Clone)]
pub struct WholeContext;

impl<C, T: Tree<C>> Lens<C, T> for WholeContext {
    #[inline(always)]
    fn call<W: Watch>(&mut self, tree: &mut T, call: Call, context: &mut C, watch: W) -> Status {
        tree.__call(call, context, watch)
    }
}

/// `|r| &mut r.arm` becomes `|r, visit| visit.run(&mut r.arm)`, since a closure that returns a
/// borrow cannot stay general over a borrowed context's lifetime.
impl<C, T, F: FnMut(&mut C, Visit<'_, T>) -> Status> Lens<C, T> for F {
    #[inline(always)]
    fn call<W: Watch>(&mut self, tree: &mut T, call: Call, context: &mut C, watch: W) -> Status {
        self(context, Visit::new(tree, call, &watch))
    }
}

/// A call to a subtree that lacks only its context.
pub struct Visit<'a, T> {
    tree: &'a mut T,
    call: Call,
    /// Erased, because a closure cannot be generic over the observer.
    probe: Option<ErasedProbe<'a>>,
}

impl<'a, T> Visit<'a, T> {
    #[inline(always)]
    pub(super) fn new(tree: &'a mut T, call: Call, watch: &'a impl Watch) -> Self {
        Self { tree, call, probe: watch.erased() }
    }

    #[inline(always)]
    pub fn run<Part, Which>(self, part: &mut Part) -> Status
    where
        T: RunsOn<Part, Which>,
    {
        T::visit(self, part)
    }
}

/// `Tree<Part>`, with an error in the manner of [`check`](super::check).
#[diagnostic::on_unimplemented(
    message = "the subtree does not run on the context `{Part}`",
    label = "leads to `{Part}`",
    note = "lead to the type in the subtree's `context = ..;` line"
)]
pub trait RunsOn<Part, Which>: Sized {
    fn visit(visit: Visit<'_, Self>, part: &mut Part) -> Status;
}

#[diagnostic::do_not_recommend]
impl<Part, T: Tree<Part>> RunsOn<Part, Holds> for T {
    #[inline(always)]
    fn visit(Visit { tree, call, probe }: Visit<'_, T>, part: &mut Part) -> Status {
        match probe {
            None => tree.__call(call, part, Silent),
            Some(probe) => tree.__call(call, part, probe),
        }
    }
}

#[diagnostic::do_not_recommend]
impl<Part, T: Never> RunsOn<Part, Decoy> for T {
    fn visit(_: Visit<'_, T>, _: &mut Part) -> Status {
        Status::Failure
    }
}

#[derive(Clone)]
pub struct Embedded<T, F>(pub T, pub F);

impl<T, F> Embedded<T, F> {
    /// The bound tells rustc which tree the closure visits.
    #[inline(always)]
    pub fn through<C>(tree: T, lens: F) -> Self
    where
        F: FnMut(&mut C, Visit<'_, T>) -> Status,
    {
        Self(tree, lens)
    }

    #[inline(always)]
    fn tick<const APART: bool, C>(&mut self, entry: Entry, context: &mut C, watch: impl Watch) -> Status
    where
        T: Describe,
        F: Lens<C, T>,
    {
        if const { T::__WEIGHT > HEAVY } {
            self.tick_apart(entry, context, watch)
        } else {
            self.1.call(&mut self.0, Call::Tick(entry), context, watch)
        }
    }

    #[inline(never)]
    fn tick_apart<C>(&mut self, entry: Entry, context: &mut C, watch: impl Watch) -> Status
    where
        F: Lens<C, T>,
    {
        self.1.call(&mut self.0, Call::Tick(entry), context, watch)
    }
}

impl<C, T: Describe, F: Lens<C, T>> Nodes<C> for Embedded<T, F> {
    const INSTANT: usize = 0;
    const WEIGHT: usize = if T::__WEIGHT > HEAVY { 1 } else { T::__WEIGHT };

    walk_one_node!();

    #[inline]
    fn halt<W: Watch>(&mut self, _: usize, context: &mut C, watch: W) {
        self.1.call(&mut self.0, Call::Halt, context, watch);
    }

    #[inline]
    fn rewind<W: Watch>(&mut self, scope: Scope, context: &mut C, watch: W) {
        // An idle subtree's part of the context may not exist.
        if self.0.__owes_end() {
            self.1.call(&mut self.0, Call::Rewind(scope), context, watch);
        } else {
            self.0.__forget(scope);
        }
    }
}

impl<T: Shape, F> Shape for Embedded<T, F> {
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
