//! The two ends of `clock = inherited`.

use core::time::Duration;

use bt_macros::tick_path;

use super::projected::{Lens, Projected, Visit};
use super::root::Root;
use crate::archive::Archive;
use crate::model::Status;
use crate::protocol::{End, Entry, Inherited, Link, Pickup, Shape, Time, Traits, shape_of};
use crate::tree::{Clocked, Describe, Tree};

/// The methods of a `Tree` that is another's. `$call` leads from the tree and its context to the other's.
macro_rules! tree_of {
    ($C:ty, |$this:ident, $context:ident| $call:expr) => {
        #[inline(always)]
        fn __tick<const AS_CHILD: bool, To: Link>(
            &mut self,
            entry: Entry,
            pickup: Pickup,
            $context: &mut $C,
            link: To,
        ) -> Status {
            let $this = self;
            let (tree, context) = $call;
            tree.__tick::<AS_CHILD, To>(entry, pickup, context, link)
        }

        #[inline(always)]
        fn __end<To: Link>(&mut self, end: End, $context: &mut $C, link: To) {
            let $this = self;
            let (tree, context) = $call;
            tree.__end(end, context, link);
        }

        fn __suspend<To: Link>(&mut self, $context: &mut $C, link: To) {
            let $this = self;
            let (tree, context) = $call;
            tree.__suspend(context, link);
        }

        fn __transfer(&mut self, $context: &mut $C, archive: &mut Archive<'_>) {
            let $this = self;
            let (tree, context) = $call;
            tree.__transfer(context, archive);
        }
    };
}

/// A tree with that line. It runs on a [`Clocked`] part, and its nodes see only the part.
#[derive(Clone, Debug)]
pub struct NeedsClock<R>(pub R);

impl<Part, T, W, P, N, K> Tree<Clocked<'_, Part>> for NeedsClock<Root<T, W, P, N, K, Inherited>>
where
    Root<T, W, P, N, K, Inherited>: Tree<Part>,
{
    tree_of!(Clocked<'_, Part>, |tree, clocked| (tree.0.at(clocked.now), &mut *clocked.part));
}

impl<R: Describe> Describe for NeedsClock<R> {
    const __TRAITS: Traits = R::__TRAITS;
}

impl<R: Shape> Shape for NeedsClock<R> {
    shape_of!(|tree| &tree.0, &mut tree.0);
}

/// A subtree with that argument, and the time of the current call.
#[derive(Clone)]
pub struct AtTime<T>(T, Duration);

impl<T> AtTime<T> {
    pub fn new(tree: T) -> Self {
        Self(tree, Duration::ZERO)
    }
}

impl<Part, T: for<'a> Tree<Clocked<'a, Part>>> Tree<Part> for AtTime<T> {
    tree_of!(Part, |tree, part| (&mut tree.0, &mut Clocked::new(part, tree.1)));
}

impl<T: Describe> Describe for AtTime<T> {
    const __TRAITS: Traits = T::__TRAITS;
}

impl<T: Shape> Shape for AtTime<T> {
    shape_of!(|tree| &tree.0, &mut tree.0);
}

/// The lens of such a subtree.
#[derive(Clone)]
pub struct LendsClock<F>(F);

#[tick_path]
impl<C, L: Time<C>, T, F: Lens<C, L, AtTime<T>>> Lens<C, L, AtTime<T>> for LendsClock<F> {
    fn lead(&mut self, context: &mut C, locals: &mut L, visit: Visit<'_, AtTime<T>>) -> Status {
        visit.tree.1 = locals.now(context);
        self.0.lead(context, locals, visit)
    }

    fn now(&self, context: &C, locals: &L) -> Option<Duration> {
        Some(locals.now(context))
    }
}

impl<const SKIPS: bool, T, F> Projected<SKIPS, T, F> {
    pub fn lending_clock(self) -> Projected<SKIPS, T, LendsClock<F>> {
        Projected(self.0, LendsClock(self.1))
    }
}
