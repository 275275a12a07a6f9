//! Decorator: turns its child's Success into Running, and starts the child again on the next tick.
//!
//! [`repeat(forever)`](super::repeat) differs only in starting it again within the same tick, after a
//! run that took several.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = bool; keep_running_until_failure { condition(|ok| *ok) } };
//! assert_eq!(tree.tick(&mut true), Status::Running);
//! assert_eq!(tree.tick(&mut false), Status::Failure);
//! ```

use crate::Status;
use crate::engine::{ChildNodes, Entry, Memory, Policy};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic {
    child_running: bool,
}

impl Logic {
    #[inline(always)]
    pub fn new() -> Self {
        Self { child_running: false }
    }
}

impl Memory for Logic {}

impl<C> Policy<C> for Logic {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        let status = children.tick_only(entry.resumes() && self.child_running);
        self.child_running = status.is_running();
        if status == Status::Failure { status } else { Status::Running }
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        if self.child_running {
            children.halt(0);
        }
    }
}
