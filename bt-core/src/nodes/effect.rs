//! Leaf: changes the context and ends at once, so it needs no halt.
//!
//! The closure returns `()`, which is Success, or a `bool`. It cannot return a `Result`, whose error
//! would be lost: store the error in the context.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; effect(|delivered| *delivered += 1) };
//! let mut delivered = 0;
//! assert_eq!(tree.tick(&mut delivered), Status::Success);
//! assert_eq!(delivered, 1);
//! ```

use bt_macros::tick_path;

use crate::protocol::{Answer, Entry, Env, Logic, Memory, Runs, Writes};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<F>(F);

#[tick_path]
impl<F> Node<F> {
    pub fn new(effect: F) -> Self {
        Self(effect)
    }
}

#[tick_path]
impl<C, L, F: Writes<C, L, bool>> Logic<C, L> for Node<F> {
    const RUNS: Runs = Runs::Never;

    fn tick(&mut self, _: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        self.0.write(context, env.locals()).into()
    }
}

impl<F> Memory for Node<F> {}
