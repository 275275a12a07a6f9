//! Steers LLVM's inliner.
//!
//! `#[tick_path]` makes each function and closure in an item `#[inline(always)]`, so one node's tick is
//! one function. This file decides which of those functions fold into their parent's, by their
//! [weight](Traits::weight).

use super::children::{Children, Traits};
use super::node;
use super::tuning::TINY;
use crate::model::{Role, Row, Status};
use crate::protocol::{Answer, Entry, Link, Logic, Runs};
use crate::tree::Describe;

/// Among children that weigh more, one that is not tiny stays a function of its own. Each child has one
/// caller, so LLVM would otherwise merge a whole tree into one function, and take minutes over it.
const HEAVY: usize = 80;

/// The time that LLVM takes to inline a branch doubles with each decorator on its way, however little they
/// weigh. After this many it is not forced to.
const MOST_DECORATORS: usize = 4;

pub const fn traits_of_node<C, L, P: Logic<C, L>, K: Children<C, L>>() -> Traits {
    if !P::IS_NODE {
        return Traits::NONE;
    }
    let children = K::TRAITS;
    // LLVM may copy a child, to unroll a loop or to settle a test that follows it. Uncounted copies double
    // at each level, and a deep tree then never finishes compiling.
    let (can_run, copies) = match P::RUNS {
        Runs::Never => (false, 1),
        Runs::WithChild => (children.can_run, 1),
        // See `knowing_running`.
        Runs::Reactively => (children.can_run, 1 + children.early_can_run as usize),
        Runs::Freely => (true, 2),
    };
    let weight = 1 + copies * children.weight;
    let weight = if weight > HEAVY { HEAVY + 1 } else { weight };
    let decorators = children.decorators % MOST_DECORATORS + (children.count == 1) as usize;
    Traits { count: 1, can_run, early_can_run: false, can_skip: P::SKIPS || children.can_skip, weight, decorators }
}

/// A whole tree. The weight of its own subtrees is not known here, so with any it is heavy.
#[must_use]
pub const fn weight_of_tree(mut rows: &[Row]) -> usize {
    let weight = 2 * rows.len();
    while let [row, rest @ ..] = rows {
        if matches!(row.kind.role, Role::Subtree) {
            return HEAVY + 1;
        }
        rows = rest;
    }
    weight
}

/// A whole tree of this weight, as the child of a `subtree` node.
pub const fn traits_of_tree(weight: usize, can_skip: bool) -> Traits {
    Traits { count: 1, can_run: true, can_skip, weight: if weight > HEAVY { 1 } else { weight }, ..Traits::NONE }
}

/// Whether a tree stays a function of its own, as a subtree.
pub const fn is_heavy<T: Describe>() -> bool {
    T::__WEIGHT > HEAVY
}

/// Inlined, a node is compiled for the entry that it really gets.
const fn always_inlines(siblings: Traits, children: Traits) -> bool {
    children.weight <= TINY || (siblings.weight <= HEAVY && children.decorators < MOST_DECORATORS)
}

/// Ticks a node that is one of `Siblings`.
#[inline(always)]
pub fn tick<Siblings: Children<C, L>, C, L, P: Logic<C, L>, K: Children<C, L>>(
    logic: &mut P,
    children: &mut K,
    entry: Entry,
    context: &mut C,
    locals: &mut L,
    link: impl Link,
) -> Answer {
    if const { always_inlines(Siblings::TRAITS, K::TRAITS) } {
        node::tick(logic, children, entry, context, locals, link)
    } else if const { P::SKIPS || K::TRAITS.can_skip } {
        tick_maybe_apart::<Answer, Siblings, C, L, P, K, _>(logic, children, entry, context, locals, link)
    } else {
        tick_maybe_apart::<Status, Siblings, C, L, P, K, _>(logic, children, entry, context, locals, link)
    }
}

/// What a function returns. With `Status`, its caller need not test for a fourth answer.
trait Reply: Into<Answer> {
    fn of(answer: Answer) -> Self;
}

impl Reply for Answer {
    #[inline(always)]
    fn of(answer: Answer) -> Self {
        answer
    }
}

impl Reply for Status {
    #[inline(always)]
    fn of(answer: Answer) -> Self {
        answer.status()
    }
}

/// A function that ticks a node with the logic `P` and the children `K`.
type Tick<P, K, C, L, To, R> = fn(&mut P, &mut K, Entry, &mut C, &mut L, To) -> R;

/// A call through a constant is direct, but hidden from rustc's own inliner, which would fold so short a
/// function into this one. LLVM would then have no choice.
#[inline(always)]
fn tick_maybe_apart<R: Reply, Siblings: Children<C, L>, C, L, P: Logic<C, L>, K: Children<C, L>, To: Link>(
    logic: &mut P,
    children: &mut K,
    entry: Entry,
    context: &mut C,
    locals: &mut L,
    link: To,
) -> Answer {
    if const { Siblings::TRAITS.weight > HEAVY } {
        tick_apart::<R, C, L>(logic, children, entry, context, locals, link).into()
    } else {
        (const { tick_either_way as Tick<P, K, C, L, To, R> })(logic, children, entry, context, locals, link).into()
    }
}

#[inline(never)]
fn tick_apart<R: Reply, C, L>(
    logic: &mut impl Logic<C, L>,
    children: &mut impl Children<C, L>,
    entry: Entry,
    context: &mut C,
    locals: &mut L,
    link: impl Link,
) -> R {
    R::of(node::tick(logic, children, entry, context, locals, link))
}

#[inline]
fn tick_either_way<R: Reply, C, L>(
    logic: &mut impl Logic<C, L>,
    children: &mut impl Children<C, L>,
    entry: Entry,
    context: &mut C,
    locals: &mut L,
    link: impl Link,
) -> R {
    R::of(node::tick(logic, children, entry, context, locals, link))
}
