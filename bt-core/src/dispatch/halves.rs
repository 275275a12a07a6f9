//! More children than one tuple holds. rustc's work on a tuple's impls grows with the square of its length,
//! and every user would pay for the longest.

use core::ops::ControlFlow;

use bt_macros::tick_path;

use super::children::{Children, Traits, past};
use crate::protocol::{Answer, AnyLink, Forget, Link, Search, Shape, Step};

#[derive(Clone)]
pub struct Halves<First, Second>(pub First, pub Second);

#[tick_path]
impl<C, L, First: Children<C, L>, Second: Children<C, L>> Children<C, L> for Halves<First, Second> {
    const TRAITS: Traits = Traits::of_all(&[First::TRAITS, Second::TRAITS]);

    fn walk<const GUARDS: bool, All: Children<C, L>, K: Link, B>(
        &mut self,
        base: usize,
        step: &mut Step,
        context: &mut C,
        locals: &mut L,
        link: K,
        next: &mut impl FnMut(usize, Answer) -> ControlFlow<B, Step>,
    ) -> Option<B> {
        if let Some(outcome) = self.0.walk::<GUARDS, All, K, B>(base, step, context, locals, link, next) {
            return Some(outcome);
        }
        self.1.walk::<GUARDS, All, K, B>(base + First::TRAITS.count, step, context, locals, past(link, &self.0), next)
    }

    fn halt<K: Link>(&mut self, child: usize, context: &mut C, locals: &mut L, link: K) {
        match child.checked_sub(First::TRAITS.count) {
            None => self.0.halt(child, context, locals, link),
            Some(child) => self.1.halt(child, context, locals, past(link, &self.0)),
        }
    }

    fn settle<K: Link>(&mut self, base: usize, context: &mut C, locals: &mut L, link: K, before: &impl Fn(usize, K)) {
        self.0.settle(base, context, locals, link, before);
        self.1.settle(base + First::TRAITS.count, context, locals, past(link, &self.0), before);
    }
}

#[tick_path]
impl<First: Shape, Second: Shape> Shape for Halves<First, Second> {
    fn __siblings(&self) -> usize {
        self.0.__siblings() + self.1.__siblings()
    }

    fn __size(&self) -> u32 {
        self.0.__size() + self.1.__size()
    }

    fn __search(&self, search: &mut Search) {
        self.0.__search(search);
        self.1.__search(search);
    }

    fn __fingerprint(&self, hash: u64) -> u64 {
        self.1.__fingerprint(self.0.__fingerprint(hash))
    }

    fn __owes_end(&self) -> bool {
        self.0.__owes_end() || self.1.__owes_end()
    }

    fn __stand_down(&mut self, sibling: usize, link: AnyLink<'_>) {
        match sibling.checked_sub(self.0.__siblings()) {
            None => self.0.__stand_down(sibling, link),
            Some(sibling) => self.1.__stand_down(sibling, link.map(|link| past(link, &self.0))),
        }
    }

    fn __forget(&mut self, what: Forget) {
        self.0.__forget(what);
        self.1.__forget(what);
    }
}
