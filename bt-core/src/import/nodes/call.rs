//! A `SubTree` whose nodes have the same type as those of other calls, so that rustc compiles them once.
//!
//! Their code finds its keys by the number of the current call. So each way into them that can reach a key sets that number
//! first. Nothing has to set it back, since a tree cannot call itself.

use core::marker::PhantomData;

use bt_macros::tick_path;

use crate::archive::Life;
use crate::import::blackboard::Held;
use crate::nodes::subtree::Node;
use crate::protocol::{Answer, Archive, Children, Entry, Env, Fails, Link, Logic, Memory, Runs};

/// The calls that share one type.
pub trait Calls<B> {
    fn current(keys: &mut B) -> &mut usize;
}

#[derive(Clone)]
pub struct Call<S>(usize, PhantomData<S>);

impl<S> Call<S> {
    /// Calls are numbered as they are built, which is in reading order.
    pub fn new(built: &mut usize) -> Self {
        Self(core::mem::replace(built, *built + 1), PhantomData)
    }
}

#[tick_path]
impl<C, B, K, S: Calls<B>> Logic<C, Held<B>, K> for Call<S> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<Held<B>, impl Link>) -> Answer
    where
        K: Children<C, Held<B>>,
    {
        *S::current(&mut env.locals.0.keys) = self.0;
        Node.tick(children, entry, context, env)
    }

    fn prepare(&mut self, locals: &mut Held<B>) {
        *S::current(&mut locals.0.keys) = self.0;
    }

    fn transfer(&mut self, _: &mut K, _: &mut C, locals: &mut Held<B>, _: &mut Archive<'_>) {
        *S::current(&mut locals.0.keys) = self.0;
    }
}

impl<S> Memory for Call<S> {
    const RUNS: Runs = Node::RUNS;
    const TELLS_AGAIN: bool = Node::TELLS_AGAIN;
    const FAILS: Fails = Node::FAILS;
    const PREPARES: bool = true;

    fn life_of(&self, child: usize, life: Life) -> Life {
        Node.life_of(child, life)
    }
}
