//! A whole tree as the one child of a `subtree` node, whose logic only ever ticks that child.

use core::ops::ControlFlow;

use bt_macros::tick_path;

use super::children::{Children, Traits};
use super::inlining::{tick_subtree, traits_of_tree};
use crate::protocol::{Answer, Call, Link, Shape, Step, shape_of};
use crate::tree::Tree;

/// A tree that shares the outer context. Unless `SKIPS`, a skipped root answers Success.
#[derive(Clone)]
pub struct Subtree<const SKIPS: bool, T>(pub T);

#[tick_path]
impl<C, L, const SKIPS: bool, T: Tree<C>> Children<C, L> for Subtree<SKIPS, T> {
    const TRAITS: Traits = traits_of_tree(T::__WEIGHT, SKIPS);

    fn walk<const GUARDS: bool, All: Children<C, L>, K: Link, B>(
        &mut self,
        base: usize,
        step: &mut Step,
        context: &mut C,
        _: &mut L,
        link: K,
        next: &mut impl FnMut(usize, Answer) -> ControlFlow<B, Step>,
    ) -> Option<B> {
        let entry = step.entry;
        let reply = tick_subtree::<T>(move || self.0.__call(Call::TickAsChild(entry), context, link));
        next(base, reply.answer(SKIPS)).break_value()
    }

    fn halt<K: Link>(&mut self, _: usize, context: &mut C, _: &mut L, link: K) {
        self.0.__call(Call::Halt, context, link);
    }

    fn settle<K: Link>(&mut self, _: usize, context: &mut C, _: &mut L, link: K, _: &impl Fn(usize, K)) {
        self.0.__call(Call::Stop, context, link);
    }
}

impl<const SKIPS: bool, T: Shape> Shape for Subtree<SKIPS, T> {
    shape_of!(|subtree| &subtree.0, &mut subtree.0);
}
