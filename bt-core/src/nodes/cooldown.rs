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
use crate::protocol::{Answer, Entry, Env, Forget, Logic, Memory, Time};
use crate::state::{Setting, Stopwatch};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<D> {
    stopwatch: Stopwatch<D>,
    cooling: bool,
}

#[tick_path]
impl<D> Node<D> {
    pub fn new(duration: D) -> Self {
        Self { stopwatch: Stopwatch::new(duration), cooling: false }
    }
}

#[tick_path]
impl<C, L: Time<C>, D: Setting<C, L, Value = Duration>> Logic<C, L> for Node<D> {
    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        if entry.starts() {
            if self.cooling && !self.stopwatch.has_passed(context, env) {
                return Failure;
            }
            self.cooling = false;
            self.stopwatch.refresh(context, env);
        }
        let answer = env.tick_child(entry, context);
        match answer {
            Success | Failure => {
                self.stopwatch.restart(context, env);
                self.cooling = true;
            }
            Running | Skipped => {}
        }
        answer
    }
}

#[tick_path]
impl<D> Memory for Node<D> {
    fn forget(&mut self, what: Forget) {
        if what == Forget::Everything {
            self.cooling = false;
        }
    }
}
