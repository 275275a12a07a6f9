//! Control: on every tick, the highest score picks the branch, and the earlier arm on a tie.
//!
//! Each arm is `|r| score => node`, with an `f32` for a score. A rival must beat the running branch by more than `margin`, which
//! by default is 0. The old branch is halted before the new one starts. NaN always loses, and if all scores are NaN the node fails.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = f32; utility(margin = 0.1) { |_| 0.5 => always_running, |hunger| *hunger => always_success } };
//! assert_eq!(tree.tick(&mut 0.4), Status::Running);
//! assert_eq!(tree.tick(&mut 0.55), Status::Running);
//! assert_eq!(tree.tick(&mut 0.7), Status::Success);
//! ```

use bt_macros::tick_path;

use crate::protocol::{Answer, Archive, Children, Entry, Env, Link, Logic, Memory, Reads, Variables, tell};
use crate::state::{Both, Current, Cursor, One, Setting};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<M, S> {
    margin: M,
    scores: S,
    arm: Cursor,
}

#[tick_path]
impl<M, S> Node<M, S> {
    pub const fn new(margin: M, scores: S) -> Self {
        Self { margin, scores, arm: Cursor::FIRST }
    }
}

#[tick_path]
impl<C, L, K, M: Setting<C, L, Value = f32>, S: Scores<C, L>> Logic<C, L, K> for Node<M, S> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        if entry.starts() {
            self.margin.refresh(context, env.locals);
        }
        let mut ranking =
            Ranking { holder: entry.resumes().then_some(self.arm.get()), holders_score: f32::NAN, best: None };
        self.scores.enter(0, &mut ranking, context, env.locals);
        // Past the last child, a tick fails.
        let arm = ranking.winner(self.margin.get()).unwrap_or(K::COUNT);
        let (left, step) = entry.switch(self.arm.get(), arm, env.pickup);
        if let Some(left) = left {
            children.halt(left, context, env.locals, env.link);
        }
        self.arm.set(arm);
        let answer = children.tick(step, context, env);
        tell!(env, Needs(Period), if answer.is_running());
        answer
    }
}

#[tick_path]
impl<M: Current, S> Memory for Node<M, S> {
    fn running(&self) -> Option<usize> {
        Some(self.arm.get())
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.margin.transfer(archive);
            self.arm.transfer(archive);
        }
    }
}

#[doc(hidden)]
pub struct Ranking {
    /// The arm that is running.
    holder: Option<usize>,
    holders_score: f32,
    best: Option<(usize, f32)>,
}

#[tick_path]
impl Ranking {
    fn winner(&self, margin: f32) -> Option<usize> {
        let (best, score) = self.best?;
        if self.holders_score.is_nan() || score > self.holders_score + margin { Some(best) } else { self.holder }
    }
}

#[doc(hidden)]
pub trait Scores<C, L> {
    fn enter(&mut self, first_arm: usize, ranking: &mut Ranking, context: &C, locals: &mut L);
}

#[tick_path]
impl<C, L, F: Reads<C, L, f32>> Scores<C, L> for One<F> {
    fn enter(&mut self, arm: usize, ranking: &mut Ranking, context: &C, locals: &mut L) {
        let score = self.0.read(context, locals);
        if ranking.holder == Some(arm) {
            ranking.holders_score = score;
        }
        if ranking.best.map_or(!score.is_nan(), |(_, best)| score > best) {
            ranking.best = Some((arm, score));
        }
    }
}

#[tick_path]
impl<C, L, const FIRST: usize, A: Scores<C, L>, B: Scores<C, L>> Scores<C, L> for Both<FIRST, A, B> {
    fn enter(&mut self, first_arm: usize, ranking: &mut Ranking, context: &C, locals: &mut L) {
        self.0.enter(first_arm, ranking, context, locals);
        self.1.enter(first_arm + FIRST, ranking, context, locals);
    }
}
