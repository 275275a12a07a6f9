//! A whole tree as the one child of a `subtree` node, whose logic only ever ticks that child.

use core::ops::ControlFlow;

use bt_macros::tick_path;

use super::children::{Children, Traits};
use super::inlining::{is_heavy, traits_of_tree};
use crate::model::Status;
use crate::protocol::{Answer, End, Entry, Link, Shape, Step, shape_of};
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
        let status = if const { is_heavy::<T>() } {
            tick_apart(&mut self.0, context, link, step.entry)
        } else {
            self.0.__tick::<true, _>(step.entry, context, link)
        };
        next(base, answer_of::<SKIPS>(&self.0, status)).break_value()
    }

    fn halt<K: Link>(&mut self, _: usize, context: &mut C, _: &mut L, link: K) {
        self.0.__end(End::Halt, context, link);
    }

    fn settle<K: Link>(&mut self, _: usize, context: &mut C, _: &mut L, link: K, _: &impl Fn(usize, K)) {
        self.0.__end(End::Stop, context, link);
    }
}

#[inline(never)]
fn tick_apart<C>(tree: &mut impl Tree<C>, context: &mut C, link: impl Link, entry: Entry) -> Status {
    tree.__tick::<true, _>(entry, context, link)
}

#[tick_path]
pub fn answer_of<const SKIPS: bool>(tree: &impl Shape, status: Status) -> Answer {
    if SKIPS && tree.__was_skipped() { Answer::Skipped } else { status.into() }
}

impl<const SKIPS: bool, T: Shape> Shape for Subtree<SKIPS, T> {
    shape_of!(|subtree| &subtree.0, &mut subtree.0);
}
