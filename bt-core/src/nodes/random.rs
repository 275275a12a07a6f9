//! Control: picks one branch at each start, by weight.
//!
//! The closure gives a random `u32` from your own generator, so a game that saves the generator replays exactly. That number,
//! modulo the total of the weights, picks the arm. A weight is a count: a literal, an expression or a closure. If all are zero,
//! the node fails without a draw.
//!
//! ```
//! # use bt_core::{Status::*, prelude::*};
//! let mut tree = tree! { context = u32; random(|dice| *dice) { 3 => always_success, 1 => always_failure } };
//! assert_eq!([0, 2, 3, 4].map(|mut dice| tree.tick(&mut dice)), [Success, Success, Failure, Success]);
//! ```

use bt_macros::tick_path;

use crate::protocol::{Answer, Archive, Entry, Env, Facts, Link, Logic, Memory, Siblings, Start, Writes};
use crate::state::{Both, Cursor, One, Setting};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<F, W> {
    draw: F,
    weights: W,
    arm: Cursor,
}

#[tick_path]
impl<F, W> Node<F, W> {
    pub const fn new(draw: F, weights: W) -> Self {
        Self { draw, weights, arm: Cursor::FIRST }
    }
}

#[tick_path]
impl<C, L, K, F: Writes<C, L, u32>, W: Weights<C, L>> Logic<C, L, K> for Node<F, W> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        let starts = self.arm.starts::<E>();
        if starts {
            self.weights.refresh(context, env.locals);
            let total = self.weights.total();
            if total == 0 {
                return Answer::Failure;
            }
            self.arm.set(self.weights.arm_at(u64::from(self.draw.write(context, env.locals)) % total));
        }
        if E::MAY_PICK_UP && starts {
            return children.tick(self.arm.get(), Start::New, context, env);
        }
        children.tick(self.arm.get(), entry.passed_on(), context, env)
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.arm.transfer(archive);
        }
    }
}

#[tick_path]
impl<F, W> Memory for Node<F, W> {
    fn running(&self) -> Option<usize> {
        Some(self.arm.get())
    }

    fn start_over(&mut self, _: Facts) {
        self.arm = Cursor::FRESH;
    }

    fn is_fresh(&self) -> bool {
        self.arm.is_fresh()
    }
}

#[doc(hidden)]
pub trait Weights<C, L> {
    fn refresh(&mut self, context: &mut C, locals: &mut L);

    fn total(&self) -> u64;

    /// `point` is less than the total.
    fn arm_at(&self, point: u64) -> usize;
}

#[tick_path]
impl<C, L, N: Setting<C, L, Value = u32>> Weights<C, L> for One<N> {
    fn refresh(&mut self, context: &mut C, locals: &mut L) {
        self.0.refresh(context, locals);
    }

    fn total(&self) -> u64 {
        self.0.get().into()
    }

    fn arm_at(&self, _: u64) -> usize {
        0
    }
}

#[tick_path]
impl<C, L, const FIRST: usize, A: Weights<C, L>, B: Weights<C, L>> Weights<C, L> for Both<FIRST, A, B> {
    fn refresh(&mut self, context: &mut C, locals: &mut L) {
        self.0.refresh(context, locals);
        self.1.refresh(context, locals);
    }

    fn total(&self) -> u64 {
        self.0.total() + self.1.total()
    }

    fn arm_at(&self, point: u64) -> usize {
        point.checked_sub(self.0.total()).map_or_else(|| self.0.arm_at(point), |rest| FIRST + self.1.arm_at(rest))
    }
}
