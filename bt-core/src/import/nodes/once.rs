//! `RunOnce`, unless its `then_skip` is a plain `false`.

use bt_macros::tick_path;

use crate::archive::Life;
use crate::nodes::run_once;
use crate::protocol::{Answer, Archive, Entry, Env, Forget, Link, Logic, Memory, Runs, Siblings, Variables};
use crate::state::Setting;

#[derive(Clone)]
pub struct OnceThenSkip<F> {
    once: run_once::Node,
    then_skip: F,
}

impl<F> OnceThenSkip<F> {
    pub fn new(then_skip: F) -> Self {
        Self { once: run_once::Node::new(), then_skip }
    }
}

#[tick_path]
impl<C, L, K, F: Setting<C, L, Value = bool>> Logic<C, L, K> for OnceThenSkip<F> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        if self.once.has_run() {
            self.then_skip.refresh(context, env.locals);
            if self.then_skip.get() {
                return Answer::Skipped;
            }
        }
        self.once.tick(children, entry, context, env)
    }

    fn transfer(&mut self, children: &mut K, context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        self.once.transfer(children, context, locals, archive);
    }
}

#[tick_path]
impl<F> Memory for OnceThenSkip<F> {
    const RUNS: Runs = run_once::Node::RUNS;
    const KEEPS: Forget = run_once::Node::KEEPS;
    const SKIPS: bool = true;

    fn forget(&mut self, variables: &mut impl Variables) {
        self.once.forget(variables);
    }

    fn running(&self) -> Option<usize> {
        self.once.running()
    }

    fn has_passed(&self, child: usize, life: Life) -> bool {
        self.once.has_passed(child, life)
    }

    fn is_fresh(&self) -> bool {
        self.once.is_fresh()
    }
}
