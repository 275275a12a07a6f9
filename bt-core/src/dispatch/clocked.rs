//! The two ends of `clock = inherited`.

use core::time::Duration;

use bt_macros::tick_path;

use super::projected::{Lens, Projected, Visit};
use super::root::Root;
use crate::model::{Claims, Status};
use crate::protocol::{Inherited, Shape, Time, Traits, shape_of};
use crate::tree::{Clocked, Describe, Tree, tree_of};

/// A tree with that line. It runs on a [`Clocked`] part, and its nodes see only the part.
#[derive(Clone, Debug)]
pub struct NeedsClock<R>(pub R);

impl<Part, T, W, P, N, K> Tree<Clocked<'_, Part>> for NeedsClock<Root<T, W, P, N, K, Inherited>>
where
    Root<T, W, P, N, K, Inherited>: Tree<Part>,
{
    tree_of!(inline(always), Clocked<'_, Part>, |tree, clocked| (tree.0.at(clocked.now), &mut *clocked.part));
}

impl<R: Describe> Describe for NeedsClock<R> {
    const __TRAITS: Traits = R::__TRAITS;
    const __CLAIMS: Claims = R::__CLAIMS;
}

impl<R: Shape> Shape for NeedsClock<R> {
    shape_of!(|tree| &tree.0, &mut tree.0);
}

/// A subtree with that argument, and the time of the current call.
#[derive(Clone)]
pub struct AtTime<T>(T, Duration);

impl<T> AtTime<T> {
    pub const fn new(tree: T) -> Self {
        Self(tree, Duration::ZERO)
    }
}

impl<Part, T: for<'a> Tree<Clocked<'a, Part>>> Tree<Part> for AtTime<T> {
    tree_of!(inline(always), Part, |tree, part| (&mut tree.0, &mut Clocked::new(part, tree.1)));
}

impl<T: Describe> Describe for AtTime<T> {
    const __TRAITS: Traits = T::__TRAITS;
    const __CLAIMS: Claims = T::__CLAIMS;
}

impl<T: Shape> Shape for AtTime<T> {
    shape_of!(|tree| &tree.0, &mut tree.0);
}

/// The lens of such a subtree.
#[derive(Clone)]
pub struct LendsClock<F>(pub F);

#[tick_path]
impl<C, L: Time<C>, T, F: Lens<C, L, AtTime<T>>> Lens<C, L, AtTime<T>> for LendsClock<F> {
    fn lead(&mut self, context: &mut C, locals: &mut L, visit: Visit<'_, AtTime<T>>) -> Status {
        visit.tree.1 = locals.now(context);
        self.0.lead(context, locals, visit)
    }

    fn now(&self, context: &C, locals: &L) -> Option<Duration> {
        Some(locals.now(context))
    }

    fn keeps_real_time(&self, context: &C, locals: &L) -> Option<bool> {
        locals.keeps_real_time(context)
    }
}

impl<const SKIPS: bool, T, F> Projected<SKIPS, T, F> {
    pub fn lending_clock(self) -> Projected<SKIPS, T, LendsClock<F>> {
        Projected(self.0, LendsClock(self.1))
    }
}
