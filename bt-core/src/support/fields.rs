//! A subtree's `context` closure that only names a field, as `|r| &mut r.arm` does.
//!
//! A closure that takes a [`Visit`] has the subtree's type in its signature, so the node holds that type twice. rustc walks both
//! copies, which doubles its work with each level of such subtrees. A closure that returns the field has no such copy, but it
//! cannot stay general over a context's lifetimes. The macro cannot see whether there are any, so it writes both, and rustc picks.

use core::marker::PhantomData;

use bt_macros::tick_path;

use crate::dispatch::{Lens, Projection, Subtree, Visit};
use crate::protocol::Answer;
use crate::tree::Tree;

#[derive(Clone)]
pub struct ToField<G>(G);

#[tick_path]
impl<C, L, Part, T: Tree<Part>, G: FnMut(&mut C) -> &mut Part> Lens<C, L, T> for ToField<G> {
    fn lead(&mut self, context: Option<&mut C>, _: &mut L, visit: Visit<'_, '_, T>) -> Answer {
        visit.arrive::<true, Part>(context.map(&mut self.0))
    }
}

/// The subtree `S` as it is with a visitor, and the closure that returns the field. `Probe` is `fn(Context)`.
pub struct BothLenses<S, G, Part, Probe>(S, G, PhantomData<(Part, Probe)>);

impl<const SKIPS: bool, T, F> Subtree<SKIPS, T, Projection<F>> {
    pub fn or_to_field<C, Probe, Part, G>(self, to_field: G) -> BothLenses<Self, G, Part, Probe>
    where
        G: FnMut(&mut C) -> &mut Part,
    {
        BothLenses(self, to_field, PhantomData)
    }
}

/// An elided lifetime makes the probe a `for<'a> fn(..)`, which this impl does not cover.
pub trait ElidesNoLifetime {}

impl<C> ElidesNoLifetime for fn(C) {}

/// Where the bounds hold, this method wins over the trait's. A field of the wrong type is left to the visitor to report.
impl<const SKIPS: bool, T: Tree<Part>, F, G, Part, Probe: ElidesNoLifetime>
    BothLenses<Subtree<SKIPS, T, F>, G, Part, Probe>
{
    pub fn __pick(self) -> Subtree<SKIPS, T, Projection<ToField<G>>> {
        Subtree(self.0.0, Projection(ToField(self.1)))
    }
}

pub trait PicksVisitor<S> {
    fn __pick(self) -> S;
}

impl<S, G, Part, Probe> PicksVisitor<S> for BothLenses<S, G, Part, Probe> {
    fn __pick(self) -> S {
        self.0
    }
}
