//! Leaf: asks a question. It cannot run or change the context.
//!
//! Pass a closure, a function or a value that implements [`Condition`](crate::Condition). For a noisy reading, use
//! [`hysteresis`](super::hysteresis).
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = f32; condition(|volts| *volts > 11.5) };
//! assert_eq!(tree.tick(&mut 12.6), Status::Success);
//! assert_eq!(tree.tick(&mut 10.9), Status::Failure);
//! ```

use bt_macros::tick_path;

use crate::protocol::{Answer, Entry, Env, Logic, Memory, Reads, Runs};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<F>(F);

#[tick_path]
impl<F> Node<F> {
    pub fn new(condition: F) -> Self {
        Self(condition)
    }
}

#[tick_path]
impl<C, L, F: Reads<C, L, bool>> Logic<C, L> for Node<F> {
    const RUNS: Runs = Runs::Never;

    fn tick(&mut self, _: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        self.0.read(context, env.locals()).into()
    }
}

impl<F> Memory for Node<F> {}
