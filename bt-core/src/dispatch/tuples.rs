//! `(first logic, its children, second logic, its children, ..)` as a list of children.
//!
//! With no struct around each pair, a level of a tree takes one level of rustc's recursion limit, and
//! siblings share their padding.

use super::inlining::{Weight, traits_of_node};
use super::node;
use crate::model::{Event, Subtrees};
use crate::protocol::{
    Answer, AnyLink, Archive, Children, Cut, Entry, Env, Fingerprint, Forecast, Forget, Link, Logic, Memory, Parent,
    Route, Search, Siblings, Step, Sweep, Traits, Variables,
};
use crate::state::has_bit;

/// Moves `$link` on to the next sibling.
macro_rules! pass {
    ($link:ident, $children:expr) => {
        if To::LISTENS {
            $link = $link.past(1 + $children.size());
        }
    };
}

/// `$MayBeAbsent` repeats `$P`, for a place that `tree!` may have filled up.
macro_rules! tuple {
    ($width:literal $([$index:literal $P:ident $logic:tt $K:ident $children:tt $($MayBeAbsent:ident)?])* $($Code:ident)?) => {
        #[allow(unused, reason = "the same text serves the empty list of a leaf")]
        impl<C, L: Variables, $($K: Children<C, L>, $P: Logic<C, L, $K>),* $($Code)?> Children<C, L> for ($($P, $K),* $($Code,)?) {
            // Without optimization, inlining would only add to the build.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn tick<To: Link>(&mut self, step: Step, context: &mut C, env: &mut Env<L, To>) -> Answer {
                let mut link = env.link;
                $(
                    if $($MayBeAbsent::IS_NODE &&)? step.child == $index {
                        return node::tick!($P, $K, Weight::<Self>::IS_CUT, self.$logic, self.$children, step.entry, context, env, link);
                    }
                    pass!(link, self.$children);
                )*
                Answer::Failure
            }

            /// It only moves forward, so it compiles to one jump and then straight-line code. A loop around
            /// "tick child i" would let LLVM hoist every child's loads to the top of each tick.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn walk<To: Link>(
                &mut self,
                Step { mut child, mut entry }: Step,
                route: &mut impl Route,
                context: &mut C,
                env: &mut Env<L, To>,
            ) -> Option<(usize, Answer)> {
                if Weight::<Self>::IS_LONG_AND_FLAT && entry.resumes() {
                    let answer = self.tick(Step { child, entry: Entry::Resume }, context, env);
                    let Some(later) = route.after(Step { child, entry }, answer) else { return Some((child, answer)) };
                    Step { child, entry } = later;
                }
                let mut link = env.link;
                $(
                    if $($MayBeAbsent::IS_NODE &&)? child == $index {
                        let answer = node::tick!($P, $K, Weight::<Self>::IS_CUT, self.$logic, self.$children, entry, context, env, link);
                        let Some(later) = route.after(Step { child: $index, entry }, answer) else { return Some(($index, answer)) };
                        Step { child, entry } = later;
                    }
                    pass!(link, self.$children);
                )*
                None
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn sweep<To: Link>(&mut self, sweep: &mut impl Sweep, context: &mut C, env: &mut Env<L, To>) -> Option<Answer> {
                let mut link = env.link;
                $(
                    if $($MayBeAbsent::IS_NODE &&)? sweep.wants($index) {
                        let entry = sweep.entry($index);
                        let answer = node::tick!($P, $K, Weight::<Self>::IS_CUT, self.$logic, self.$children, entry, context, env, link);
                        if sweep.stops($index, entry, answer) {
                            return Some(answer);
                        }
                    }
                    pass!(link, self.$children);
                )*
                None
            }

            /// Cold, so that halting code stays out of the path of an ordinary tick.
            #[cold]
            #[inline]
            fn cut<To: Link>(&mut self, child: usize, cut: Cut, context: &mut C, locals: &mut L, mut link: To) {
                $(
                    if child == $index {
                        return node::cut!($P, $K, self.$logic, self.$children, cut, context, locals, node::report_halt!(link));
                    }
                    pass!(link, self.$children);
                )*
            }

            #[inline]
            fn forecast(&mut self, child: usize, is_sure: bool, context: &mut C, locals: &mut L) -> Forecast {
                $(if child == $index {
                    return node::forecast(&mut self.$logic, &mut self.$children, is_sure, context, locals);
                })*
                Forecast::Unknown
            }

            fn transfer(&mut self, parent: Parent<'_>, context: &mut C, locals: &mut L, archive: &mut Archive<'_>) {
                $(if $P::IS_NODE {
                    node::transfer!($P, $K, parent($index), archive, self.$logic, self.$children, transfer(&mut self.$children) (context, locals));
                })*
            }

            #[inline]
            fn settle<To: Link>(&mut self, context: &mut C, locals: &mut L, mut link: To, was_running: &[u8]) {
                $(
                    if To::LISTENS && has_bit(was_running, $index) {
                        link.report(Event::Interrupted);
                    }
                    node::settle!($P, $K, self.$logic, self.$children, context, locals, link);
                    pass!(link, self.$children);
                )*
            }
        }

        #[allow(unused, reason = "likewise")]
        impl<$($P: Memory, $K: Siblings),* $($Code)?> Siblings for ($($P, $K),* $($Code,)?) {
            const TRAITS: Traits = Traits::of_all([$(traits_of_node::<$P, $K>()),*]);
            const SUBTREES: Subtrees = Subtrees::of_all(&[$($K::SUBTREES),*]);
            const HAS_NODES: bool = $width > 0;

            #[inline]
            fn size(&self) -> u32 {
                0 $(+ u32::from($P::IS_NODE) + self.$children.size())*
            }

            fn search(&self, parent: Parent<'_>, search: &mut Search) {
                $(if $P::IS_NODE {
                    node::search(&self.$logic, &self.$children, parent($index), search);
                })*
            }

            #[inline]
            fn fingerprint(&self, mut hash: u64, of: Fingerprint) -> u64 {
                $(if $K::HAS_NODES {
                    hash = self.$children.fingerprint(hash, of);
                })*
                hash
            }

            #[inline]
            fn owes_end(&self) -> bool {
                false $(| self.$logic.owes_end() | ($K::HAS_NODES && self.$children.owes_end()))*
            }

            #[inline]
            fn is_timing(&self, child: usize) -> bool {
                false $(|| (child == $index && node::is_timing(&self.$logic, &self.$children)))*
            }

            #[inline]
            fn stand_down(&mut self, child: usize, cut: Cut, variables: &mut impl Variables, mut link: AnyLink<'_>) {
                $(
                    if child == $index {
                        return node::stand_down(&mut self.$logic, &mut self.$children, cut, variables, link);
                    }
                    if let Some(link) = &mut link {
                        *link = link.past(1 + self.$children.size());
                    }
                )*
            }

            #[inline]
            fn forget(&mut self, what: Forget, variables: &mut impl Variables) {
                $(node::forget!($P, $K, self.$logic, self.$children, what, variables);)*
            }

            fn transfer_memory(&mut self, parent: Parent<'_>, variables: &mut dyn Variables, archive: &mut Archive<'_>) {
                $(if $P::IS_NODE {
                    node::transfer!($P, $K, parent($index), archive, self.$logic, self.$children, transfer_memory() (variables));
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
    fn tick(&mut self, (): &mut (), _: Entry, _: &mut C, _: &mut Env<L, impl Link>) -> Answer {
        Answer::Failure
    }
}
