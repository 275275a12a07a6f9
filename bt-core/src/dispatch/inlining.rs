//! Decides which nodes are functions of their own.
//!
//! `#[tick_path]` folds each function of a tick into its caller, so that LLVM sees a state machine. This file cuts
//! that into pieces by [weight](Traits::weight), since LLVM takes minutes over a function of a thousand nodes.

use core::marker::PhantomData;

use crate::model::Table;
use crate::protocol::{Answer, Children, Entry, Env, Link, Logic, Memory, Pickup, Runs, Siblings, Traits, at_most_255};
use crate::state::has_two_paths;

/// Among children that weigh more, each that is not tiny is a function of its own.
const HEAVY: u16 = 80;

/// A node with no more weight than this beneath it costs less than a call, as a guarded action does.
const TINY: u16 = 4;

const CALL: u8 = 2;

/// A tree of no more weight may be compiled once more, to save a jump.
const LIGHT: u16 = 24;

pub const fn traits_of_node<P: Memory, K: Siblings>() -> Traits {
    if !P::IS_NODE {
        return Traits::NONE;
    }
    let children = K::TRAITS;
    // LLVM may copy a child: to unroll a loop, to settle a test that follows it, or for each entry that a decorator
    // can give. Uncounted copies double at each level, and a deep tree then never finishes compiling.
    let (can_run, copies) = match P::RUNS {
        Runs::Never => (false, 1),
        Runs::AsChild => (children.runners > 0, 1),
        Runs::WithChild | Runs::Reactively if children.count == 1 => (children.runners > 0, 2),
        Runs::WithChild => (children.runners > 0, 1 + is_long_and_flat(children) as u16),
        Runs::Reactively => (children.runners > 0, 1 + has_two_paths(children) as u16),
        Runs::Freely => (true, 2),
    };
    let weight = 1 + copies * inlined_weight(children);
    let least_weight = if inlined_weight(children) <= TINY { at_most_255(weight) } else { CALL };
    Traits {
        count: 1,
        runners: can_run as u8,
        last_runner: 0,
        can_skip: P::SKIPS || children.can_skip,
        weight,
        least_weight,
    }
}

/// Where a jump table picks among many small steps, each gets code of its own for resuming. Shared with its start, that
/// would have to carry the entry along.
const fn is_long_and_flat(steps: Traits) -> bool {
    !cfg!(debug_assertions) && steps.runners >= 8 && steps.weight <= 2 * steps.count && steps.weight <= HEAVY / 2
}

const fn inlined_weight(siblings: Traits) -> u16 {
    if siblings.weight > HEAVY { siblings.least_weight as u16 } else { siblings.weight }
}

/// A tree of many nodes can weigh little, since calls do. One jump is then too small a part of its tick.
pub const fn is_light<T: Table>(root: Traits) -> bool {
    root.weight <= LIGHT && T::ROWS.len() <= LIGHT as usize
}

/// A subtree's root is an only child, and is cut off as any other.
pub const fn is_cut_as_subtree(root: Traits) -> bool {
    root.weight > HEAVY
}

/// Of the children `K`.
pub struct Weight<K>(PhantomData<K>);

impl<K: Siblings> Weight<K> {
    pub const IS_CUT: bool = inlined_weight(K::TRAITS) < K::TRAITS.weight;
    pub const IS_LONG_AND_FLAT: bool = is_long_and_flat(K::TRAITS);
    pub const IS_TINY: bool = inlined_weight(K::TRAITS) <= TINY;
}

#[inline(never)]
pub fn tick_apart<C, L, K: Children<C, L>>(
    logic: &mut impl Logic<C, L, K>,
    children: &mut K,
    entry: Entry,
    context: &mut C,
    locals: &mut L,
    link: impl Link,
    pickup: Pickup,
) -> Answer {
    logic.tick(children, entry, context, &mut Env { locals, link, pickup: pickup.shared() })
}
