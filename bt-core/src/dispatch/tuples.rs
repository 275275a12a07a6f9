//! `(first logic, its children, second logic, its children, ..)` as a list of siblings.
//!
//! With no struct around each pair, a level of a tree takes one level of rustc's recursion limit, and
//! siblings share their padding.

use core::ops::ControlFlow::{self, Break, Continue};

use super::inlining::{Among, Of, facts_of};
use super::{node, saving};
use crate::model::Subtrees;
use crate::protocol::{
    Answer, Archive, Cut, Entry, Env, Facts, Fingerprint, Forecast, Forget, Link, Lives, Logic, Memory, Route, Search,
    Siblings, Start, Structure, Variables,
};

/// Moves `$link` on to the next sibling.
macro_rules! pass {
    ($link:ident, $children:expr) => {
        if To::LISTENS {
            $link = $link.past(1 + $children.size());
        }
    };
}

/// For each child: its index, and the type and field of its logic and of what stands beside that. `$MayBeAbsent` repeats `$P`, for
/// a place that `tree!` may have filled up.
macro_rules! tuple {
    // This lets a chain of decorators be cut in one function, which saves 8% in the workload `seven decorators, halted`.
    (1 $($child:tt)*) => { tuple!(#[inline] 1 $($child)*); };
    ($(#[$inline_cut:meta])? $width:literal $([$index:literal $P:ident $logic:tt $K:ident $beside:tt $($MayBeAbsent:ident)?])* $($Code:ident)?) => {
        #[allow(unused, reason = "the same text serves the empty list of a leaf")]
        impl<C, L: Variables, $($K: Siblings<C, L>, $P: Logic<C, L, $K>),* $($Code)?> Siblings<C, L> for ($($P, $K),* $($Code,)?) {
            // Without optimization, inlining would only add to the build.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn tick<E: Entry, To: Link>(&mut self, child: usize, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer {
                let mut link = env.link;
                $(
                    if $($MayBeAbsent::IS_NODE &&)? (E::STARTS || Of::<$P, $K>::CAN_RUN) && child == $index {
                        return node::tick!(Among::<Self, $P, $K, E>::IS_APART, $P, self.$logic, self.$beside, E, entry, context, env, link);
                    }
                    pass!(link, self.$beside);
                )*
                Answer::Failure
            }

            /// The default, unrolled. It only moves forward, so it compiles to one jump and then straight-line code.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn start_from<To: Link>(&mut self, mut child: usize, route: &mut impl Route, context: &mut C, env: &mut Env<L, To>) -> ControlFlow<Answer, usize> {
                let mut link = env.link;
                $(
                    if $($MayBeAbsent::IS_NODE &&)? child == $index {
                        let answer = node::tick!(Among::<Self, $P, $K, Start>::IS_APART, $P, self.$logic, self.$beside, Start, Start::New, context, env, link);
                        let Some(later) = route.after($index, false, answer) else { return Break(answer) };
                        child = later;
                    }
                    pass!(link, self.$beside);
                )*
                Continue(child)
            }

            /// The default, unrolled.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn revisit<E: Entry, R: Route, To: Link>(&mut self, entry: E, route: &mut R, context: &mut C, env: &mut Env<L, To>) -> Option<Answer> {
                let mut link = env.link;
                $(
                    if $($MayBeAbsent::IS_NODE &&)? Of::<$P, $K>::CAN_RUN && route.is_running($index) {
                        let answer = node::tick!(Among::<Self, $P, $K, E>::IS_APART, $P, self.$logic, self.$beside, E, entry, context, env, link);
                        if route.after($index, true, answer).is_none() {
                            return Some(answer);
                        }
                    } else if $($MayBeAbsent::IS_NODE &&)? R::RESTARTS && let Some(start) = route.restart($index) {
                        let answer = node::tick!(Among::<Self, $P, $K, Start>::IS_APART, $P, self.$logic, self.$beside, Start, start, context, env, link);
                        if route.after($index, false, answer).is_none() {
                            return Some(answer);
                        }
                    }
                    pass!(link, self.$beside);
                )*
                None
            }

            /// Cold, so that halting code stays out of the path of an ordinary tick.
            #[cold]
            $(#[$inline_cut])?
            fn cut<To: Link>(&mut self, child: usize, cut: Cut, mut context: Option<&mut C>, locals: &mut L, mut link: To) {
                $(
                    if Of::<$P, $K>::CAN_BE_CUT && child == $index {
                        return node::cut!($P, $K, self.$logic, self.$beside, cut, context, locals, {
                            if To::LISTENS { node::announce(link, cut, !$K::HAS_NODES && self.$logic.owes_end()) } else { link }
                        });
                    }
                    pass!(link, self.$beside);
                )*
            }

            #[inline]
            fn forecast(&mut self, child: usize, is_sure: bool, context: &mut C, locals: &mut L) -> Forecast {
                $(if child == $index {
                    return node::forecast(&mut self.$logic, &mut self.$beside, is_sure, context, locals);
                })*
                Forecast::Unknown
            }

            fn transfer(&mut self, lives: Lives<'_>, mut context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
                $(if $P::IS_NODE {
                    saving::transfer(&mut self.$logic, &mut self.$beside, lives($index), context.as_deref_mut(), locals, archive);
                })*
            }
        }

        #[allow(unused, reason = "likewise")]
        impl<$($P: Memory, $K: Structure),* $($Code)?> Structure for ($($P, $K),* $($Code,)?) {
            const FACTS: Facts = Facts { $(saves_idle: size_of::<$Code>() > 0,)? ..Facts::of_all([$(facts_of::<$P>($K::FACTS)),*]) };
            const SUBTREES: Subtrees = Subtrees::of_all(&[$($K::SUBTREES),*]);
            const HAS_NODES: bool = $width > 0;

            #[inline]
            fn size(&self) -> u32 {
                0 $(+ u32::from($P::IS_NODE) + self.$beside.size())*
            }

            $(fn type_name() -> &'static str {
                core::any::type_name::<$Code>()
            })?

            fn search(&self, lives: Lives<'_>, search: &mut Search<'_>) {
                $(if $P::IS_NODE {
                    node::search(&self.$logic, &self.$beside, lives($index), search);
                })*
            }

            #[inline]
            fn fingerprint(&self, mut hash: u64, of: Fingerprint<'_>) -> u64 {
                $(if const { $K::FACTS.has_subtrees } {
                    hash = self.$beside.fingerprint(hash, of);
                })*
                hash
            }

            #[inline]
            fn needs_context(&self, child: usize, cut: Cut) -> bool {
                $(if Of::<$P, $K>::CAN_BE_CUT && child == $index {
                    return node::needs_context(&self.$logic, &self.$beside, cut);
                })*
                false
            }

            #[inline]
            fn forget(&mut self, what: Forget, variables: &mut impl Variables) {
                $(if Of::<$P, $K>::KEEPS_MEMORY {
                    node::forget(&mut self.$logic, &mut self.$beside, what, variables);
                })*
            }
        }
    };
}

bt_macros::each_tuple!(tuple);
// A leaf's code, which holds no nodes.
tuple!(0 Code);

/// Long tuples come in few sizes, and `tree!` fills them up with this for a logic.
#[derive(Clone)]
pub struct Absent;

impl Memory for Absent {
    const IS_NODE: bool = false;
}

impl<C, L> Logic<C, L, ()> for Absent {
    fn tick<E: Entry, To: Link>(&mut self, (): &mut (), _: E, _: &mut C, _: &mut Env<L, To>) -> Answer {
        Answer::Failure
    }
}
