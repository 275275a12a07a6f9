//! Control: a fallback that takes turns, starting each run after the child that last succeeded.
//!
//! A Failure tries the next child at once; when all have failed, it fails and goes back to the first.
//! Its place survives its own Success, but not a halt while it runs, nor `tree.halt`.
//!
//! It wraps around by default. With `wrap_around = false`, the last child's end is Failure even if
//! that child succeeded. This is Nav2's `RoundRobin`.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = String; round_robin { effect(|s| s.push('a')), effect(|s| s.push('b')) } };
//! let mut turns = String::new();
//! for _ in 0..3 {
//!     tree.tick(&mut turns);
//! }
//! assert_eq!(turns, "aba");
//! ```

use crate::Status;
use crate::engine::{ChildNodes, Cursor, Entry, Memory, Policy, Scope, Setting, Step, stop_hoisting};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<W> {
    wraps: W,
    place: Cursor,
    failures: u8,
}

impl<W> Logic<W> {
    #[inline(always)]
    pub fn new(wraps: W) -> Self {
        Self { wraps, place: Cursor::default(), failures: 0 }
    }
}

impl<W> Memory for Logic<W> {
    #[inline(always)]
    fn forget(&mut self, _: Scope) {
        self.place.set(0);
    }
}

impl<C, W: Setting<C, Value = bool>> Policy<C> for Logic<W> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if entry.starts() {
            self.wraps.refresh(children.context());
            self.failures = 0;
        }
        let mut step = Step::new(self.place.get(), entry.resumes());
        loop {
            let status = children.tick(step);
            if status.is_running() {
                return status;
            }
            let was_last = step.index + 1 == children.len();
            if was_last && !self.wraps.get() {
                break;
            }
            step = Step::start(if was_last { 0 } else { step.index + 1 });
            self.place.set(step.index);
            if status == Status::Success {
                return status;
            }
            self.failures = self.failures.wrapping_add(1);
            if usize::from(self.failures) == children.len() {
                break;
            }
            stop_hoisting();
        }
        self.place.set(0);
        Status::Failure
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(self.place.get());
        self.place.set(0);
    }
}
