//! A `SubTree` whose nodes have the same type as those of other calls, so that rustc compiles them once.
//!
//! Their code finds its keys by the number of the current call. So a tick, a cut and a snapshot each set that number on their way
//! down. Nothing has to set it back, since a tree cannot call itself.

use bt_macros::tick_path;

use crate::archive::Life;
use crate::nodes::subtree::Node;
use crate::protocol::{Answer, Archive, Cut, Entry, Env, Fails, Link, Logic, Memory, Runs, Siblings, Variables};

/// One of the calls that form a `GROUP`, with its number among them.
#[derive(Clone)]
pub struct SharedCall<const GROUP: usize>(usize);

impl<const GROUP: usize> SharedCall<GROUP> {
    /// Calls are numbered as they are built, which is in reading order.
    pub fn new(built: &mut usize) -> Self {
        Self(core::mem::replace(built, *built + 1))
    }
}

#[tick_path]
impl<C, L: Variables, K, const GROUP: usize> Logic<C, L, K> for SharedCall<GROUP> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        env.locals.enter_call(GROUP, self.0);
        Node.tick(children, entry, context, env)
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        locals.enter_call(GROUP, self.0);
        locals.transfer_call(archive);
    }
}

#[tick_path]
impl<const GROUP: usize> Memory for SharedCall<GROUP> {
    const RUNS: Runs = Node::RUNS;
    const TELLS_AGAIN: bool = Node::TELLS_AGAIN;
    const SAVES_IDLE: bool = Node::SAVES_IDLE;
    const FAILS: Fails = Node::FAILS;

    fn pass_on(&mut self, cut: Cut, variables: &mut impl Variables) -> Cut {
        variables.enter_call(GROUP, self.0);
        cut
    }

    fn life_of(&self, child: usize, life: Life) -> Life {
        Node.life_of(child, life)
    }
}
