//! `RunOnce`, unless its `then_skip` is a plain `false`.

use bt_macros::tick_path;

use crate::nodes::run_once;
use crate::protocol::{Answer, Archive, Children, Entry, Env, Forget, Link, Logic, Memory, Runs, Variables};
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
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        if self.once.has_run() {
            self.then_skip.refresh(context, env.locals);
            if self.then_skip.get() {
                return Answer::Skipped;
            }
        }
        self.once.tick(children, entry, context, env)
    }
}

#[tick_path]
impl<F> Memory for OnceThenSkip<F> {
    const RUNS: Runs = run_once::Node::RUNS;
    const SKIPS: bool = true;

    fn forget(&mut self, what: Forget, variables: &mut impl Variables) {
        self.once.forget(what, variables);
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        self.once.transfer_memory(&mut (), archive);
    }
}
