//! Leaf: runs until the duration has passed, then succeeds. A zero duration succeeds at once.
//!
//! ```
//! # use bt_core::prelude::*;
//! # use core::time::Duration;
//! let mut tree = tree! { sleep(2s) };
//! assert_eq!(tree.tick(&mut Duration::from_secs(10)), Status::Running);
//! assert_eq!(tree.tick(&mut Duration::from_secs(12)), Status::Success);
//! ```

use core::time::Duration;

use bt_macros::tick_path;

use crate::protocol::Answer::{Running, Success};
use crate::protocol::{Answer, Archive, Entry, Env, Link, Logic, Memory, Time, Variables};
use crate::state::{Current, Setting, Stopwatch};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<D>(Stopwatch<D>);

#[tick_path]
impl<D> Node<D> {
    pub const fn new(duration: D) -> Self {
        Self(Stopwatch::new(duration))
    }
}

#[tick_path]
impl<C, L: Time<C>, D: Setting<C, L, Value = Duration>> Logic<C, L, ()> for Node<D> {
    fn tick(&mut self, (): &mut (), entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer {
        if self.0.has_passed_in_run(entry, context, env) { Success } else { Running }
    }

    fn stop_timer(&mut self, context: &C, locals: &L) {
        self.0.stop(locals.now(context));
    }

    fn transfer(&mut self, (): &mut (), context: &mut C, locals: &mut L, archive: &mut Archive<'_>) {
        archive.now = Some(locals.now(context));
        self.transfer_memory(&mut (), archive);
    }
}

impl<D: Current<Value = Duration>> Memory for Node<D> {
    fn is_timing(&self) -> bool {
        self.0.is_counting()
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.0.transfer_in_run(archive);
        }
    }
}
