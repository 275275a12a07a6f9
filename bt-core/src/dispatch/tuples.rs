//! `(first logic, its children, second logic, its children, ..)` as a list of children.
//!
//! With no struct around each pair, a level of a tree takes one level of rustc's recursion limit, and
//! siblings share their padding.

use core::ops::ControlFlow;

use super::children::{Children, Traits, past};
use super::inlining::{self, traits_of_node};
use super::node;
use crate::protocol::{Answer, AnyLink, Entry, Env, Forget, Link, Logic, Memory, Search, Shape, Step};

macro_rules! tuple {
    ($($index:tt: $P:ident $logic:tt $K:ident $children:tt)*) => {
        #[allow(unused, reason = "the same text serves the empty list of a leaf")]
        impl<C, L, $($P: Logic<C, L>, $K: Children<C, L>),*> Children<C, L> for ($($P, $K),*) {
            const TRAITS: Traits = Traits::of_all(&[$(traits_of_node::<C, L, $P, $K>()),*]);

            #[inline(always)]
            fn walk<const GUARDS: bool, All: Children<C, L>, K: Link, B>(
                &mut self,
                base: usize,
                step: &mut Step,
                context: &mut C,
                locals: &mut L,
                mut link: K,
                next: &mut impl FnMut(usize, Answer) -> ControlFlow<B, Step>,
            ) -> Option<B> {
                $(
                    if $P::IS_NODE && step.child == base + $index {
                        let (logic, children) = (&mut self.$logic, &mut self.$children);
                        let mut answer = inlining::tick::<All, C, L, _, _>(logic, children, step.entry, context, locals, link);
                        if const { GUARDS && traits_of_node::<C, L, $P, $K>().can_run } && answer.is_running() {
                            node::halt(logic, children, context, locals, link);
                            answer = Answer::Failure;
                        }
                        match next(base + $index, answer) {
                            ControlFlow::Continue(later) => *step = later,
                            ControlFlow::Break(outcome) => return Some(outcome),
                        }
                    }
                    link = past(link, &self.$children).past(1);
                )*
                None
            }

            #[inline(always)]
            fn halt<K: Link>(&mut self, child: usize, context: &mut C, locals: &mut L, mut link: K) {
                $(
                    if child == $index {
                        return node::halt(&mut self.$logic, &mut self.$children, context, locals, link);
                    }
                    link = past(link, &self.$children).past(1);
                )*
            }

            #[inline(always)]
            fn settle<K: Link>(&mut self, base: usize, context: &mut C, locals: &mut L, mut link: K, before: &impl Fn(usize, K)) {
                $(
                    before(base + $index, link);
                    node::settle(&mut self.$logic, &mut self.$children, context, locals, link);
                    link = past(link, &self.$children).past(1);
                )*
            }
        }

        #[allow(unused, reason = "likewise")]
        impl<$($P: Memory, $K: Shape),*> Shape for ($($P, $K),*) {
            #[inline]
            fn __siblings(&self) -> usize {
                0 $(+ usize::from($P::IS_NODE))*
            }

            #[inline]
            fn __size(&self) -> u32 {
                0 $(+ u32::from($P::IS_NODE) + self.$children.__size())*
            }

            fn __search(&self, search: &mut Search) {
                $(if $P::IS_NODE {
                    node::search(&self.$children, search);
                })*
            }

            #[inline]
            fn __fingerprint(&self, mut hash: u64) -> u64 {
                $(hash = self.$children.__fingerprint(hash);)*
                hash
            }

            #[inline]
            fn __owes_end(&self) -> bool {
                false $(|| self.$logic.owes_end() || self.$children.__owes_end())*
            }

            #[inline]
            fn __stand_down(&mut self, sibling: usize, mut link: AnyLink<'_>) {
                $(
                    if sibling == $index {
                        return node::stand_down(&mut self.$logic, &mut self.$children, link);
                    }
                    if let Some(link) = &mut link {
                        *link = link.past(1 + self.$children.__size());
                    }
                )*
            }

            #[inline]
            fn __forget(&mut self, what: Forget) {
                $(node::forget(&mut self.$logic, &mut self.$children, what);)*
            }
        }
    };
}

bt_macros::each_tuple!(tuple);

/// Long tuples come in few sizes, and `tree!` fills them up with this for a logic.
#[derive(Clone)]
pub struct Absent;

impl Memory for Absent {
    const IS_NODE: bool = false;
}

impl<C, L> Logic<C, L> for Absent {
    fn tick(&mut self, _: Entry, _: &mut C, _: &mut impl Env<C, L>) -> Answer {
        Answer::Failure
    }
}
