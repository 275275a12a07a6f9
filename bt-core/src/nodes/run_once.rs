//! Decorator: runs its child to the end once, and then returns that result, Failure too.
//!
//! A halted run does not count. The result is *kept*.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; run_once { effect(|calibrations| *calibrations += 1) } };
//! let mut calibrations = 0;
//! tree.tick(&mut calibrations);
//! assert_eq!((tree.tick(&mut calibrations), calibrations), (Status::Success, 1));
//! ```

use crate::Status;
use crate::engine::{ChildNodes, Entry, Memory, Policy, Scope};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic {
    /// Running until a run has ended.
    result: Status,
}

impl Logic {
    #[inline(always)]
    pub fn new() -> Self {
        Self { result: Status::Running }
    }
}

impl Memory for Logic {
    #[inline(always)]
    fn forget(&mut self, scope: Scope) {
        if scope == Scope::Everything {
            *self = Self::new();
        }
    }
}

impl<C> Policy<C> for Logic {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if self.result.is_running() {
            self.result = children.tick_only(entry.resumes());
        }
        self.result
    }
}
