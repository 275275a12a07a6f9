//! Decorator: after its child finishes, either way, fails without ticking it until the duration has
//! passed.
//!
//! A halt starts no cooldown. The timer is *kept*. A closure for the duration is read each time the
//! child starts.
//!
//! ```
//! # use bt_core::{Status::*, prelude::*};
//! # use core::time::Duration;
//! let mut tree = tree! { cooldown(5s) { always_success } };
//! let answers = [0, 4, 5].map(|seconds| tree.tick(&mut Duration::from_secs(seconds)));
//! assert_eq!(answers, [Success, Failure, Success]);
//! ```

use core::time::Duration;

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{
    Answer, Archive, Children, Entry, Env, Forget, Link, Logic, Memory, Runs, Step, Time, Variables, tell,
};
use crate::state::{Current, Setting, Stopwatch};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<D> {
    stopwatch: Stopwatch<D>,
    cooling: bool,
}

#[tick_path]
impl<D> Node<D> {
    pub const fn new(duration: D) -> Self {
        Self { stopwatch: Stopwatch::new(duration), cooling: false }
    }
}

#[tick_path]
impl<C, L: Time<C>, K, D: Setting<C, L, Value = Duration>> Logic<C, L, K> for Node<D> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        if entry.starts() {
            if self.cooling && !self.stopwatch.has_passed(context, env) {
                tell!(env, IsSteady);
                return Failure;
            }
            self.cooling = false;
            self.stopwatch.refresh(context, env);
        }
        let answer = children.tick(Step::through(entry), context, env);
        match answer {
            Success | Failure => {
                self.stopwatch.restart(context, env);
                self.cooling = true;
            }
            Running | Skipped => {}
        }
        answer
    }

    fn transfer(&mut self, _: &mut K, context: &mut C, locals: &mut L, archive: &mut Archive<'_>) {
        archive.now = Some(locals.now(context));
        self.transfer_memory(&mut (), archive);
    }
}

#[tick_path]
impl<D: Current<Value = Duration>> Memory for Node<D> {
    const RUNS: Runs = Runs::WithChild;

    fn forget(&mut self, what: Forget) {
        if matches!(what, Forget::Everything) {
            self.cooling = false;
        }
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            return self.stopwatch.transfer_span(archive);
        }
        let is_cooling = archive.exchange(self.cooling && !self.stopwatch.has_run_out(archive.now));
        if is_cooling {
            self.cooling = true;
            self.stopwatch.transfer(archive, true);
        }
    }
}
