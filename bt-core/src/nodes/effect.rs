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

use crate::protocol::{Answer, Entry, Env, Link, Logic, Memory, Runs, Writes};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node;

#[tick_path]
impl Node {
    pub const fn new() -> Self {
        Self
    }
}

#[tick_path]
impl<C, L, F: Writes<C, L, bool>> Logic<C, L, (F,)> for Node {
    fn tick<E: Entry, To: Link>(
        &mut self,
        (effect,): &mut (F,),
        _: E,
        context: &mut C,
        env: &mut Env<L, To>,
    ) -> Answer {
        if effect.write(context, env.locals) { Answer::Success } else { Answer::Failure }
    }
}

impl Memory for Node {
    const RUNS: Runs = Runs::Never;
}
