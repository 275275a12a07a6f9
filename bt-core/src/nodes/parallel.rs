//! Control: ticks all its unfinished children, in order and on one thread, until enough have ended.
//!
//! `parallel(success = n, failure = m)` decides after each child's tick. It succeeds once n children
//! have, and fails once m have or n is out of reach. It then halts the rest, first to last. The
//! thresholds are literals or `all`; the defaults are `success = all, failure = 1`.
//!
//! A child `#[background] node` is neither counted nor waited for. It runs until it finishes or the `parallel` ends.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { parallel(success = 1) { always_running, always_success } };
//! assert_eq!(tree.tick(&mut ()), Status::Success);
//! ```

use bt_macros::tick_path;

use crate::archive::Life;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Entry, Env, Facts, Link, Logic, Memory, Route, Siblings, Start, is_rarely};
use crate::state::{Bits, FixedQuorum, Marked, Quorum, Setting};

#[doc(hidden)]
pub type Node<
    const BYTES: usize,
    const SKIPS: usize,
    const LOW: u128,
    const HIGH: u128,
    const SUCCESS: u8,
    const SKIPS_SUCCEED: bool,
    const FAILURE: u8,
> = Parallel<BYTES, SKIPS, FixedQuorum<SUCCESS, SKIPS_SUCCEED, FAILURE>, LOW, HIGH>;

/// The last two constants mark the children in the background.
#[doc(hidden)]
#[derive(Clone)]
pub struct Parallel<const BYTES: usize, const SKIPS: usize, Q, const LOW: u128 = 0, const HIGH: u128 = 0> {
    quorum: Q,
    running: Bits<BYTES>,
    /// These are asked again in the next tick.
    skipped: Bits<SKIPS>,
    successes: u8,
    failures: u8,
}

#[tick_path]
impl<
    const BYTES: usize,
    const SKIPS: usize,
    const LOW: u128,
    const HIGH: u128,
    const SUCCESS: u8,
    const ALL: bool,
    const FAILURE: u8,
> Parallel<BYTES, SKIPS, FixedQuorum<SUCCESS, ALL, FAILURE>, LOW, HIGH>
{
    pub const fn new() -> Self {
        Self::of(FixedQuorum)
    }
}

#[tick_path]
impl<const BYTES: usize, const SKIPS: usize, Q, const LOW: u128, const HIGH: u128>
    Parallel<BYTES, SKIPS, Q, LOW, HIGH>
{
    pub const fn of(quorum: Q) -> Self {
        Self { quorum, running: Bits::EMPTY, skipped: Bits::EMPTY, successes: 0, failures: 0 }
    }

    /// After a child has ended, and `failed` or not. `skips` counts those of this tick.
    fn verdict(&self, quorum: Quorum, failed: bool, children: usize, skips: u8) -> Option<Answer> {
        let Quorum { success, skips_succeed, failure } = quorum;
        let not_failed = children.wrapping_sub(self.failures.into());
        let passed = if skips_succeed { self.successes.wrapping_add(skips) } else { self.successes };
        if success != Quorum::WAIT_FOR_ALL && !failed && passed >= success {
            Some(Success)
        } else if SKIPS > 0 && usize::from(skips) == children {
            Some(Skipped)
        } else if success == Quorum::WAIT_FOR_ALL {
            (not_failed == usize::from(passed)).then_some(Answer::success_if(self.failures < failure))
        } else {
            (failed && (self.failures >= failure || not_failed < usize::from(success))).then_some(Failure)
        }
    }
}

impl<const BYTES: usize, const SKIPS: usize, Q, const LOW: u128, const HIGH: u128>
    Parallel<BYTES, SKIPS, Q, LOW, HIGH>
{
    /// A restored run may be over already, if the thresholds have changed since the snapshot.
    #[cold]
    fn verdict_so_far(&self, quorum: Quorum, children: usize) -> Option<Answer> {
        self.verdict(quorum, false, children, 0).or(self.verdict(quorum, self.failures > 0, children, 0))
    }
}

#[tick_path]
impl<
    C,
    L,
    K,
    const BYTES: usize,
    const SKIPS: usize,
    Q: Setting<C, L, Value = Quorum>,
    const LOW: u128,
    const HIGH: u128,
> Logic<C, L, K> for Parallel<BYTES, SKIPS, Q, LOW, HIGH>
{
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        let starts = E::STARTS || (is_rarely(entry.picks_up()) && self.is_fresh());
        if starts {
            (self.running, self.skipped, self.successes, self.failures) = (Bits::EMPTY, Bits::EMPTY, 0, 0);
            self.quorum.refresh(context, env.locals);
        }
        let (quorum, counted) = (self.quorum.get(), children.count() - Marked::<LOW, HIGH>::COUNT);
        let mut round = Round { node: self, quorum, children: counted, skips: 0, unticked: 0, verdict: None };
        if is_rarely(entry.picks_up()) && !starts {
            round.verdict = round.node.verdict_so_far(quorum, counted);
        }
        if starts {
            let _ = children.start_from(0, &mut round, context, env);
        } else if round.verdict.is_none() {
            children.revisit(entry, &mut round, context, env);
        }
        let Some(verdict) = round.verdict else {
            return if SKIPS > 0 && round.skips > 0 { env.yield_period() } else { Running };
        };
        let unticked = round.unticked;
        self.running.cut(unticked, entry, children, context, env);
        verdict
    }

    fn transfer(&mut self, _: &mut K, context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            // Each child has been counted, or is yet to be.
            archive.keep_count();
            self.quorum.transfer(context, locals, archive);
            let (running, skipped) = (self.running.transfer(true, archive), self.skipped.transfer(true, archive));
            let ended =
                usize::from(archive.field(&mut self.successes)) + usize::from(archive.field(&mut self.failures));
            let mut open = 0;
            for child in 0..archive.children {
                let (runs, is_skipped) = (running.contains(child), skipped.contains(child));
                archive.require(!(runs && is_skipped));
                open += usize::from((runs || is_skipped) && !Marked::<LOW, HIGH>::contains(child));
            }
            archive.require(open > 0 && open + ended + Marked::<LOW, HIGH>::COUNT == archive.children);
        }
    }
}

struct Round<'a, Node> {
    node: &'a mut Node,
    quorum: Quorum,
    /// Those that count.
    children: usize,
    /// In this tick.
    skips: u8,
    /// The child after the latest that ended.
    unticked: usize,
    verdict: Option<Answer>,
}

#[tick_path]
impl<const BYTES: usize, const SKIPS: usize, Q, const LOW: u128, const HIGH: u128> Route
    for Round<'_, Parallel<BYTES, SKIPS, Q, LOW, HIGH>>
{
    const RESTARTS: bool = SKIPS > 0;

    fn is_running(&self, child: usize) -> bool {
        self.node.running.contains(child)
    }

    fn restart(&self, child: usize) -> Option<Start> {
        self.node.skipped.contains(child).then_some(Start::New)
    }

    fn after(&mut self, child: usize, was_resumed: bool, answer: Answer) -> Option<usize> {
        let node = &mut *self.node;
        if SKIPS > 0 {
            node.skipped.set(child, matches!(answer, Skipped));
        }
        if was_resumed != answer.is_running() {
            node.running.set(child, answer.is_running());
        }
        match answer {
            Running => return Some(child + 1),
            _ if Marked::<LOW, HIGH>::ANY && Marked::<LOW, HIGH>::contains(child) => return Some(child + 1),
            Success => node.successes = node.successes.wrapping_add(1),
            Failure => node.failures = node.failures.wrapping_add(1),
            Skipped => self.skips = self.skips.wrapping_add(1),
        }
        self.unticked = child + 1;
        self.verdict = node.verdict(self.quorum, matches!(answer, Failure), self.children, self.skips);
        if self.verdict.is_some() { None } else { Some(child + 1) }
    }
}

#[tick_path]
impl<const BYTES: usize, const SKIPS: usize, Q, const LOW: u128, const HIGH: u128> Memory
    for Parallel<BYTES, SKIPS, Q, LOW, HIGH>
{
    const HAS_STEPS: bool = true;

    fn running(&self) -> Option<usize> {
        self.running.first_from(0)
    }

    fn running_after(&self, child: usize) -> Option<usize> {
        self.running.first_from(child + 1)
    }

    fn has_passed(&self, child: usize, life: Life) -> bool {
        life.is_in_run() && !self.skipped.contains(child)
    }

    /// In a run, some child has not ended.
    fn start_over(&mut self, _: Facts) {
        (self.running, self.successes) = (Bits::EMPTY, u8::MAX);
    }

    fn is_fresh(&self) -> bool {
        self.successes == u8::MAX
    }
}
