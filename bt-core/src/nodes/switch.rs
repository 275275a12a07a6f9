//! Control: a Rust `match` on the context that picks the branch, on every tick.
//!
//! Patterns and `if` guards work as usual, and rustc checks that they are exhaustive. A binding is
//! visible in its guard but not in its branch. The old branch is halted before the new one starts.
//!
//! ```
//! # use bt_core::prelude::*;
//! enum Mode { Parked, Driving(u8) }
//! struct Car { mode: Mode }
//!
//! let mut tree = tree! {
//!     context = Car;
//!     switch(|car| car.mode) {
//!         Mode::Parked => always_success,
//!         Mode::Driving(gear) if gear > 6 => always_failure,
//!         Mode::Driving(_) => always_running,
//!     }
//! };
//! assert_eq!(tree.tick(&mut Car { mode: Mode::Driving(2) }), Status::Running);
//! assert_eq!(tree.tick(&mut Car { mode: Mode::Parked }), Status::Success);
//! ```

use core::convert::identity;

use crate::Status;
use crate::engine::{ChildNodes, Cursor, Entry, Memory, Policy, Reads};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<F> {
    choose: F,
    arm: Cursor,
}

/// Not a bare number, which a `return` in the user's closure could pass for.
#[doc(hidden)]
pub struct Arm(pub usize);

impl<F> Logic<F> {
    #[inline(always)]
    pub fn new(choose: F) -> Self {
        Self { choose, arm: Cursor::default() }
    }
}

impl<F> Memory for Logic<F> {}

impl<C, F: Reads<C, Arm>> Policy<C> for Logic<F> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        let Arm(arm) = self.choose.read(children.context());
        self.arm.switch_to(arm, entry, children, identity)
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(self.arm.get());
    }
}
