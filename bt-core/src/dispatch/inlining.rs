//! Works out the [`Facts`] of each node, and from them which nodes are functions of their own.
//!
//! `#[tick_path]` folds each function of a tick into its caller, so that LLVM sees one state machine. But LLVM takes minutes over
//! a function of a thousand nodes, so this file splits a large tree by *weight*: a count of nodes, with each copy counted.
//!
//! The code that resumes a node often holds a copy of the code that starts its children, as a sequence's does for its later steps.
//! So starts are split sooner: that keeps those copies small.

use core::convert::identity;
use core::marker::PhantomData;

use crate::protocol::{Answer, Entry, Env, Facts, Forget, Link, Logic, Memory, Runs, Siblings, Structure, Weight};

/// Among siblings that weigh more than this together, each that is not tiny is a function of its own.
const HEAVY_START: u16 = 24;
const HEAVY_RESUME: u16 = 200;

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
    pub const KEEPS_MEMORY: bool = Self::FACTS.keeps.has(Forget::AT_RESET);
    pub const KEEPS_VALUES: bool = Self::FACTS.keeps.has(Forget::VALUES);
    pub const SAVES_IDLE: bool = Self::FACTS.saves_idle;
    pub const CAN_SKIP: bool = Self::FACTS.can_skip;
}

/// The same node as one of the siblings `S`, ticked with the entry `E`.
pub struct Among<S, P, K, E>(PhantomData<(S, P, K, E)>);

impl<S: Structure, P: Memory, K: Structure, E: Entry> Among<S, P, K, E> {
    pub const IS_APART: bool = if E::STARTS {
        S::FACTS.start.inlined > most_to_start(S::FACTS) && Of::<P, K>::FACTS.start.inlined > TINY
    } else {
        S::FACTS.resume.inlined > HEAVY_RESUME && Of::<P, K>::FACTS.resume.inlined > TINY
    };
}

/// The facts of a node, from those of its children. As a constant of [`Of`], this would take one more level of rustc's recursion limit at each level of a tree.
pub const fn facts_of<P: Memory>(children: Facts) -> Facts {
    if !P::IS_NODE {
        return Facts::NONE;
    }
    let start = P::START_SITES * folded(children.start, most_to_start(children));
    let resume = folded(children.resume, HEAVY_RESUME);
    // Where a reactive node knows that it resumes its last runner, it needs the starts of the other children only.
    let is_split = children.start.inlined > most_to_start(children);
    let others = start - if is_split { children.last_start.least } else { children.last_start.inlined };
    let (can_run, starts_in_resume) = match P::RUNS {
        Runs::Never => (false, 0),
        Runs::AsChild => (children.runners > 0, 0),
        Runs::Reactively if children.runners == 1 => (true, others),
        Runs::Reactively if children.suit_two_paths() => (true, start + others),
        Runs::WithChild | Runs::Reactively => (children.runners > 0, start),
        Runs::Freely => (true, start),
    };
    // A `resumable` that starts may resume its child.
    let own_start = 1 + start + if P::KEEPS.has(Forget::SUSPENSIONS) { resume } else { 0 };
    let own_resume = if can_run { 1 + resume + starts_in_resume } else { 0 };
    Facts {
        count: 1,
        runners: can_run as u8,
        last_runner: 0,
        can_skip: P::SKIPS || children.can_skip,
        can_be_cut: can_run || P::ENDS || children.can_be_cut,
        keeps: P::KEEPS.and(children.keeps),
        has_subtrees: children.has_subtrees,
        saves_idle: P::KEEPS.has(Forget::BETWEEN_RUNS)
            || if children.count == 0 {
                P::SAVES_IDLE && children.saves_idle
            } else {
                P::SAVES_IDLE || children.saves_idle
            },
        nodes: children.nodes.saturating_add(1),
        start: weight(own_start),
        last_start: weight(own_start),
        resume: weight(own_resume),
    }
}

/// Above this weight, each of the siblings that is not tiny starts through a call. The limit is low where one child can run and the
/// others are its guards. Their parent then stays tiny, so a false guard costs no call. That saves 14% in the workload `crowd of 64`.
const fn most_to_start(siblings: Facts) -> u16 {
    if siblings.runners == 1 && siblings.count > 1 { TINY } else { HEAVY_START }
}

const fn weight(inlined: u16) -> Weight {
    Weight { inlined, least: if inlined <= TINY { inlined } else { CALL } }
}

/// What siblings add to their parent's function.
const fn folded(siblings: Weight, heavy: u16) -> u16 {
    if siblings.inlined > heavy { siblings.least } else { siblings.inlined }
}

/// Ticks a node in a function of its own.
#[inline(always)]
pub fn tick_apart<C, L, P: Logic<C, L, K>, K: Siblings<C, L>>(
    logic: &mut P,
    children: &mut K,
    entry: impl Entry,
    context: &mut C,
    env: &mut Env<L, impl Link>,
) -> Answer {
    /// The `Env` comes in parts, which travel in registers.
    #[inline(never)]
    fn apart<C, L, K: Siblings<C, L>, R>(
        logic: &mut impl Logic<C, L, K>,
        children: &mut K,
        entry: impl Entry,
        context: &mut C,
        (locals, link): (&mut L, impl Link),
        reply: impl Fn(Answer) -> R,
    ) -> R {
        reply(logic.tick(children, entry, context, &mut Env { locals, link }))
    }

    if Of::<P, K>::CAN_SKIP {
        apart(logic, children, entry, context, (env.locals, env.link), identity)
    } else {
        // A `Status` tells LLVM that only three answers are left, which saves 8% in the workload `layers of subtrees`.
        Answer::of(apart(logic, children, entry, context, (env.locals, env.link), Answer::status))
    }
}
