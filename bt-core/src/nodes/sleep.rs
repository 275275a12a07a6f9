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
use crate::protocol::{Answer, Archive, Cut, Entry, Env, Facts, Link, Logic, Memory, Time};
use crate::state::{Setting, Stopwatch};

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
    fn tick<E: Entry, To: Link>(&mut self, (): &mut (), entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer {
        if self.0.has_passed_in_run(entry, context, env) { Success } else { Running }
    }

    fn end(&mut self, (): &mut (), cut: Cut, context: Option<&mut C>, locals: &mut L, _: impl Link) {
        self.0.stop_if_suspended(cut, context, locals);
    }

    fn transfer(&mut self, (): &mut (), context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        self.0.transfer_in_run(context, locals, archive);
    }
}

impl<D> Memory for Node<D> {
    const ENDS: bool = true;

    fn is_timing(&self) -> bool {
        self.0.is_counting()
    }

    fn start_over(&mut self, _: Facts) {
        self.0.start_over();
    }

    fn is_fresh(&self) -> bool {
        self.0.is_fresh()
    }
}
