//! Works out the [`Facts`] of each node, and from them which nodes are functions of their own.
//!
//! `#[tick_path]` folds each function of a tick into its caller, so that LLVM sees one state machine. But LLVM takes minutes over
//! a function of a thousand nodes, so this file splits a large tree by *weight*: a count of nodes, with each copy counted.
//!
//! The code that resumes a node often holds a copy of the code that starts its children, as a sequence's does for its later steps.
//! So starts are split sooner: that keeps those copies small.

use core::marker::PhantomData;

use crate::protocol::{Answer, Entry, Env, Facts, Forget, Link, Logic, Memory, Runs, Siblings, Structure, Weight};

/// Among siblings that weigh more than this together, each that is not tiny is a function of its own.
const HEAVY_START: u16 = 24;
const HEAVY_RESUME: u16 = 80;

/// A node of no more weight is smaller than a call, as a guarded action is.
const TINY: u16 = 5;

/// The weight of a call.
const CALL: u16 = 2;

/// The constants of the node whose logic is `P`, with `K` beside it.
pub struct Of<P, K>(PhantomData<(P, K)>);

impl<P: Memory, K: Structure> Of<P, K> {
    const FACTS: Facts = facts_of::<P>(K::FACTS);

    pub const CAN_RUN: bool = Self::FACTS.runners > 0;
    pub const CAN_BE_CUT: bool = Self::FACTS.can_be_cut;
    pub const KEEPS_MEMORY: bool = Self::FACTS.keeps_memory;
    pub const IS_TINY: bool = Self::FACTS.start.inlined <= TINY;
}

/// The constants of the siblings `K`, for the entry `E`.
pub struct Among<K, E>(PhantomData<(K, E)>);

impl<K: Structure, E: Entry> Among<K, E> {
    pub const IS_HEAVY: bool =
        if E::STARTS { K::FACTS.start.inlined > HEAVY_START } else { K::FACTS.resume.inlined > HEAVY_RESUME };
}

/// As a constant of [`Of`], this would take one more level of rustc's recursion limit at each level of a tree.
pub const fn facts_of<P: Memory>(children: Facts) -> Facts {
    if !P::IS_NODE {
        return Facts::NONE;
    }
    let (start, resume) = (folded(children.start, HEAVY_START), folded(children.resume, HEAVY_RESUME));
    let (can_run, starts_in_resume) = match P::RUNS {
        Runs::Never => (false, 0),
        Runs::AsChild => (children.runners > 0, 0),
        Runs::WithChild => (children.runners > 0, 1),
        Runs::Reactively => (children.runners > 0, 1 + children.suit_two_paths() as u16),
        Runs::Freely => (true, 1),
    };
    // A `resumable` that starts may resume its child.
    let own_start = 1 + start + if P::KEEPS.has(Forget::SUSPENSIONS) { resume } else { 0 };
    let own_resume = if can_run { 1 + resume + starts_in_resume * start } else { 0 };
    let is_tiny = own_start <= TINY;
    Facts {
        count: 1,
        runners: can_run as u8,
        last_runner: 0,
        can_skip: P::SKIPS || children.can_skip,
        can_be_cut: can_run || P::ENDS || children.can_be_cut,
        keeps_memory: P::KEEPS.has(Forget::AT_RESET) || children.keeps_memory,
        has_subtrees: children.has_subtrees,
        start: Weight { inlined: own_start, least: if is_tiny { own_start } else { CALL } },
        resume: Weight { inlined: own_resume, least: if is_tiny { own_resume } else { CALL } },
    }
}

/// What siblings add to their parent's function.
const fn folded(siblings: Weight, heavy: u16) -> u16 {
    if siblings.inlined > heavy { siblings.least } else { siblings.inlined }
}

/// Ticks a node in a function of its own. The `Env` comes in parts, which travel in registers.
#[inline(never)]
pub fn tick_apart<C, L, K: Siblings<C, L>>(
    logic: &mut impl Logic<C, L, K>,
    children: &mut K,
    entry: impl Entry,
    context: &mut C,
    locals: &mut L,
    link: impl Link,
) -> Answer {
    logic.tick(children, entry, context, &mut Env { locals, link })
}
