//! Works out the [`Facts`] of each node, and from them which nodes are functions of their own.
//!
//! `#[tick_path]` folds each function of a tick into its caller, so that LLVM sees one state machine. But LLVM takes minutes over
//! a function of a thousand nodes, so this file splits a large tree by *weight*: a count of nodes, in which a node that is
//! compiled twice counts twice.

use core::marker::PhantomData;

use crate::nodes::reactive_sequence::has_two_paths;
use crate::protocol::{Answer, Entry, Env, Facts, Forget, Link, Logic, Memory, Runs, Siblings, Structure, at_most_255};

/// Among siblings that weigh more than this together, each that is not tiny is a function of its own.
const HEAVY: u16 = 80;

/// A node with no more weight than this beneath it is smaller than a call, as a guarded action is.
const TINY: u16 = 4;

/// The weight of a call.
const CALL: u8 = 2;

/// The weight of a loop. LLVM's work grows with the square of how deeply loops nest.
const LOOP: u16 = 6;

/// The constants of the node whose logic is `P`, with `K` beside it.
pub struct Of<P, K>(PhantomData<(P, K)>);

impl<P: Memory, K: Structure> Of<P, K> {
    pub(super) const CAN_BE_CUT: bool = facts_of::<P>(K::FACTS).can_be_cut;
    pub(super) const KEEPS_MEMORY: bool = facts_of::<P>(K::FACTS).keeps_memory;
}

/// The constants of the siblings `K`.
pub struct Weight<K>(PhantomData<K>);

impl<K: Structure> Weight<K> {
    pub const IS_HEAVY: bool = K::FACTS.weight > HEAVY;
    pub const IS_LONG_AND_FLAT: bool = is_long_and_flat(K::FACTS);
    pub const IS_TINY: bool = inlined_weight(K::FACTS) <= TINY;
}

/// As a constant of [`Of`], this would take one more level of rustc's recursion limit at each level of a tree.
pub const fn facts_of<P: Memory>(children: Facts) -> Facts {
    if !P::IS_NODE {
        return Facts::NONE;
    }
    let beneath = inlined_weight(children);
    let (can_run, weight) = match P::RUNS {
        Runs::Never => (false, 1 + beneath),
        Runs::WithChild => (children.runners > 0, 1 + beneath * (1 + is_long_and_flat(children) as u16)),
        Runs::Reactively => (children.runners > 0, 1 + beneath * (1 + has_two_paths(children) as u16)),
        Runs::Freely => (true, 1 + beneath),
        Runs::InRounds => (true, LOOP + beneath),
    };
    Facts {
        count: 1,
        runners: can_run as u8,
        last_runner: 0,
        can_skip: P::SKIPS || children.can_skip,
        can_be_cut: can_run || P::ENDS || children.can_be_cut,
        keeps_memory: P::KEEPS.has(Forget::AT_RESET) || children.keeps_memory,
        has_subtrees: children.has_subtrees,
        weight,
        least_weight: if beneath <= TINY { at_most_255(weight) } else { CALL },
    }
}

/// Whether a jump table picks among many small steps. Each step is then compiled once for resuming and once for starting, so
/// that neither has to test its entry. The workload `mission` shows the gain.
const fn is_long_and_flat(steps: Facts) -> bool {
    steps.runners >= 8 && steps.weight <= 2 * steps.count && steps.weight <= HEAVY / 2
}

/// What these siblings add to their parent's function.
const fn inlined_weight(siblings: Facts) -> u16 {
    if siblings.weight > HEAVY { siblings.least_weight as u16 } else { siblings.weight }
}

/// Ticks a node in a function of its own. The `Env` comes in parts, which travel in registers.
#[inline(never)]
pub fn tick_apart<C, L, K: Siblings<C, L>>(
    logic: &mut impl Logic<C, L, K>,
    children: &mut K,
    entry: Entry,
    context: &mut C,
    locals: &mut L,
    link: impl Link,
) -> Answer {
    logic.tick(children, entry, context, &mut Env { locals, link })
}
