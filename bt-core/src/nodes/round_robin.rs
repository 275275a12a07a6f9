//! Control: a fallback that takes turns, starting each run after the child that last succeeded.
//!
//! A Failure tries the next child at once; when all have failed, it fails and goes back to the first.
//! It remembers its place from one run to the next, but not past a halt while it runs, nor `tree.halt`.
//!
//! It wraps around by default. With `wrap_around = false`, the last child's end is Failure even if
//! that child succeeded. That is the default of Nav2's `RoundRobin` from Lyrical on.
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
use crate::protocol::{
    Answer, Archive, Cut, Entry, Env, Facts, Forget, Link, Logic, Memory, Siblings, Start, Variables, is_rarely,
};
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
        let starts = E::STARTS || (is_rarely(entry.picks_up()) && self.is_fresh());
        if starts {
            self.wraps.refresh(context, env.locals);
            self.failures = 0;
        } else if entry.was_suspended() {
            self.place = self.suspended_at;
        }
        let mut skips = 0;
        let (mut child, mut is_running) = (self.place.get(), !starts);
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

    fn transfer(&mut self, _: &mut K, context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        let place = if archive.life == Life::Suspended { &mut self.suspended_at } else { &mut self.place };
        if archive.life.is_in_run() {
            place.transfer(archive);
            self.wraps.transfer(context, locals, archive);
            let failures = archive.field(&mut self.failures);
            // The children that have failed are those just before the one that runs.
            if failures > 0 {
                archive.keep_places();
                archive.keep_count();
            }
            archive.require(usize::from(failures) < archive.children);
        } else {
            place.transfer_turn(archive);
        }
    }
}

#[tick_path]
impl<W> Memory for Node<W> {
    const KEEPS: Forget = Forget::TURNS;
    const HAS_STEPS: bool = true;

    fn running(&self) -> Option<usize> {
        (!self.is_fresh()).then_some(self.place.get())
    }

    fn pass_on(&mut self, cut: Cut, _: &mut impl Variables) -> Cut {
        if !cut.sweeps() && !self.is_fresh() {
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

    /// Which of the children have failed depends on their number, so all count.
    fn has_passed(&self, _: usize, life: Life) -> bool {
        life.is_in_run() && self.failures > 0
    }

    /// In a run, some child has not failed.
    fn start_over(&mut self, _: Facts) {
        self.failures = u8::MAX;
    }

    fn is_fresh(&self) -> bool {
        self.failures == u8::MAX
    }
}
