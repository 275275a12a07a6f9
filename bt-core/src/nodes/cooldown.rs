//! Decorator: after its child finishes, either way, fails without ticking it until the duration has
//! passed.
//!
//! A halt starts no cooldown. The timer is *kept*.
//!
//! ```
//! # use bt_core::{Status::*, prelude::*};
//! # use core::time::Duration;
//! let mut tree = tree! { cooldown(5s) { always_success } };
//! let answers = [0, 4, 5].map(|seconds| tree.tick(&mut Duration::from_secs(seconds)));
//! assert_eq!(answers, [Success, Failure, Success]);
//! ```

use core::time::Duration;

use crate::engine::{ChildNodes, Entry, Memory, Policy, Scope, Setting, Stopwatch};
use crate::{Clock, Status};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<D> {
    stopwatch: Stopwatch<D>,
    cooling: bool,
}

impl<D> Logic<D> {
    #[inline(always)]
    pub fn new(duration: D) -> Self {
        Self { stopwatch: Stopwatch::new(duration), cooling: false }
    }
}

impl<D> Memory for Logic<D> {
    #[inline(always)]
    fn forget(&mut self, scope: Scope) {
        if scope == Scope::Everything {
            self.cooling = false;
        }
    }
}

impl<C: Clock, D: Setting<C, Value = Duration>> Policy<C> for Logic<D> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if entry.starts() {
            self.stopwatch.refresh(children.context());
            if self.cooling && !self.stopwatch.has_passed(children.context()) {
                return Status::Failure;
            }
            self.cooling = false;
        }
        let status = children.tick_only(entry.resumes());
        if !status.is_running() {
            self.stopwatch.restart(children.context());
            self.cooling = true;
        }
        status
    }
}
