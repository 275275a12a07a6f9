//! Control: a fallback that takes turns, starting each run after the child that last succeeded.
//!
//! A Failure tries the next child at once; when all have failed, it fails and goes back to the first.
//! It remembers its place from one run to the next, but not past a halt while it runs, nor `tree.halt`.
//!
//! It wraps around by default. With `wrap_around = false`, the last child's end is Failure even if
//! that child succeeded. That is Nav2's `RoundRobin`, which by default does not wrap.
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

use core::ops::ControlFlow::{Break, Continue};

use bt_macros::tick_path;

use crate::archive::Life;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Cut, Entry, Env, Forget, Link, Logic, Memory, Siblings, Start, Variables};
use crate::state::{Cursor, Setting, in_rounds};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<W> {
    wraps: W,
    place: Cursor,
    /// Its place if the run is carried on. A suspended run may also be dropped, which is as a halt.
    suspended_at: Cursor,
    failures: u8,
}

#[tick_path]
impl<W> Node<W> {
    pub const fn new(wraps: W) -> Self {
        Self { wraps, place: Cursor::FIRST, suspended_at: Cursor::FIRST, failures: 0 }
    }
}

#[tick_path]
impl<C, L, K, W: Setting<C, L, Value = bool>> Logic<C, L, K> for Node<W> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        if E::STARTS {
            self.wraps.refresh(context, env.locals);
            self.failures = 0;
        } else if entry.was_suspended() {
            self.place = self.suspended_at;
        }
        let mut skips = 0;
        let (mut child, mut is_running) = (self.place.get(), true);
        in_rounds(|| {
            let answer = if !E::STARTS && is_running {
                children.tick(child, entry, context, env)
            } else {
                children.tick(child, Start::New, context, env)
            };
            let was_last = child + 1 == children.count();
            let is_over = was_last && !self.wraps.get();
            (child, is_running) = (if was_last { 0 } else { child + 1 }, false);
            match answer {
                Running => return Break(Running),
                Success if is_over => {}
                Success => {
                    self.place.set(child);
                    return Break(Success);
                }
                Failure => self.failures = self.failures.wrapping_add(1),
                Skipped => skips += 1,
            }
            if is_over || usize::from(self.failures) + skips == children.count() {
                self.place.set(0);
                return Break(if skips == children.count() { Skipped } else { Failure });
            }
            self.place.set(child);
            Continue(())
        })
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life == Life::Suspended {
            self.suspended_at.transfer(archive);
        } else {
            self.place.transfer(archive);
        }
        if archive.life.is_in_run() {
            self.wraps.transfer(archive);
            archive.field(&mut self.failures);
            archive.require(usize::from(self.failures) < archive.children);
        }
    }
}

#[tick_path]
impl<W> Memory for Node<W> {
    const KEEPS: Forget = Forget::TURNS;
    const HAS_STEPS: bool = true;

    fn running(&self) -> Option<usize> {
        Some(self.place.get())
    }

    fn pass_on(&mut self, cut: Cut, _: &mut impl Variables) -> Cut {
        if !cut.sweeps() {
            self.suspended_at = core::mem::take(&mut self.place);
        }
        cut
    }

    fn forget(&mut self, _: &mut impl Variables) {
        self.place.set(0);
    }

    fn life_of(&self, child: usize, life: Life) -> Life {
        let place = if life == Life::Suspended { self.suspended_at } else { self.place };
        if life.is_in_run() && child == place.get() { life } else { Life::Idle }
    }
}
