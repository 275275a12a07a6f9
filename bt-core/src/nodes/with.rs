//! Decorator: gives a variable to all beneath it.
//!
//! `with(name: Type = |r| ..)` calls the closure at each start, and drops the value when the run ends. Closures beneath it see
//! `name` as `&mut Type` where they may change the context, and as `&Type` elsewhere. A subtree does not see it: pass it on in the
//! subtree's `context`. Each start also drops the suspended progress beneath it, which was about the old value.
//!
//! ```
//! # use bt_core::prelude::*;
//! struct Guard { nearest: u32, hits: Vec<u32> }
//!
//! let mut tree = tree! {
//!     context = Guard;
//!     with(target: u32 = |g| g.nearest) { repeat(2) { effect(|g| g.hits.push(*target)) } }
//! };
//! let mut guard = Guard { nearest: 7, hits: vec![] };
//! tree.tick(&mut guard);
//! guard.nearest = 8;
//! tree.tick(&mut guard);
//! assert_eq!(guard.hits, [7, 7]);
//! ```

use bt_macros::tick_path;

use crate::archive::Life;
use crate::protocol::{
    Answer, Archive, Children, Entry, Env, Forget, Link, Locals, Logic, Memory, Runs, Step, Variables, Writes,
};

/// The closure fills the variable with this number.
#[doc(hidden)]
#[derive(Clone)]
pub struct Node<const VARIABLE: usize, F>(F);

#[tick_path]
impl<const VARIABLE: usize, F> Node<VARIABLE, F> {
    pub const fn new(fill: F) -> Self {
        Self(fill)
    }
}

#[tick_path]
impl<C, P: Variables, Now, K, const VARIABLE: usize, F: Writes<C, Locals<P, Now>, ()>> Logic<C, Locals<P, Now>, K>
    for Node<VARIABLE, F>
{
    fn tick(
        &mut self,
        children: &mut K,
        entry: Entry,
        context: &mut C,
        env: &mut Env<Locals<P, Now>, impl Link>,
    ) -> Answer
    where
        K: Children<C, Locals<P, Now>>,
    {
        if entry.starts() {
            children.forget(Forget::Suspensions);
            self.0.write(context, env.locals);
        }
        let answer = children.tick(Step::through(entry), context, env);
        if !answer.is_running() {
            env.locals.0.clear(VARIABLE);
        }
        answer
    }

    fn end(&mut self, _: &mut K, _: &mut C, locals: &mut Locals<P, Now>, _: impl Link) {
        locals.0.clear(VARIABLE);
    }

    fn transfer(&mut self, _: &mut K, _: &mut C, locals: &mut Locals<P, Now>, archive: &mut Archive<'_>) {
        self.transfer_memory(&mut locals.0, archive);
    }
}

impl<const VARIABLE: usize, F> Memory for Node<VARIABLE, F> {
    const RUNS: Runs = Runs::WithChild;
    /// It never owes one, so only a halt that is no suspension ends it.
    const ENDS: bool = true;

    fn transfer_memory(&mut self, variables: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            variables.transfer(VARIABLE, archive);
        }
    }

    fn life_of(&self, _: usize, life: Life) -> Life {
        if life.is_in_run() { life } else { Life::Abandoned }
    }
}
