//! Like a [`Subtree`](super::Subtree), but it runs on a part of the context.

use core::time::Duration;

use bt_macros::tick_path;

use super::subtree::{answer_of, tree_as_child};
use crate::archive::{Archive, Life};
use crate::model::Status;
use crate::protocol::{
    Answer, AnyLink, Call, Children, Cut, End, Env, Forecast, Forget, Link, Locals, Parent, Shape, Siblings, Step,
    Wake, WithLocals, on_unwind,
};
use crate::tree::{Describe, Tree, call_through};

/// Finds a subtree's context inside the outer one.
pub trait Lens<C, L, T> {
    fn lead(&mut self, context: &mut C, locals: &mut L, visit: Visit<'_, T>) -> Status;

    /// The time that it would lend to the subtree.
    fn now(&self, _: &C, _: &L) -> Option<Duration> {
        None
    }

    /// Of the clock that it would lend, unless that is inherited itself.
    fn keeps_real_time(&self, _: &C, _: &L) -> Option<bool> {
        None
    }
}

/// `|r| &mut r.arm` becomes `|r, visit| visit.run(&mut r.arm)`, since a closure that returns a
/// borrow cannot stay general over a borrowed context's lifetime.
#[tick_path]
impl<C, L, T, F: FnMut(&mut C, Visit<'_, T>) -> Status> Lens<C, L, T> for F {
    fn lead(&mut self, context: &mut C, _: &mut L, visit: Visit<'_, T>) -> Status {
        self(context, visit)
    }
}

#[tick_path]
impl<C, P, Now, T, F: FnMut(&mut C, Visit<'_, T>, &mut P) -> Status> Lens<C, Locals<P, Now>, T> for WithLocals<F> {
    fn lead(&mut self, context: &mut C, locals: &mut Locals<P, Now>, visit: Visit<'_, T>) -> Status {
        self.0(context, visit, &mut locals.0)
    }
}

/// A call to a subtree that lacks only its context.
pub struct Visit<'a, T> {
    pub(super) tree: &'a mut T,
    call: Call<'a>,
    link: AnyLink<'a>,
    /// Set once the lens has found the part.
    arrived: &'a mut bool,
}

#[tick_path]
impl<T> Visit<'_, T> {
    pub(crate) fn arrive<Part>(self, part: &mut Part) -> Status
    where
        T: Tree<Part>,
    {
        *self.arrived = true;
        call_through(self.tree, self.call, part, self.link)
    }
}

/// Unless `SKIPS`, a skipped root answers Success.
#[derive(Clone)]
pub struct Projected<const SKIPS: bool, T, F>(pub T, pub F);

#[tick_path]
impl<const SKIPS: bool, T: Shape, F> Projected<SKIPS, T, F> {
    /// The bound tells rustc which tree the closure visits.
    pub fn through<C>(tree: T, lens: F) -> Self
    where
        F: FnMut(&mut C, Visit<'_, T>) -> Status,
    {
        Self(tree, lens)
    }

    /// The same, for a closure that mentions a variable.
    pub fn through_locals<C, P>(tree: T, lens: F) -> Projected<SKIPS, T, WithLocals<F>>
    where
        F: FnMut(&mut C, Visit<'_, T>, &mut P) -> Status,
    {
        Projected(tree, WithLocals(lens))
    }

    /// A lens that panics here would stand in the way of every later halt, so it counts as a halt that
    /// panicked: as done.
    fn end<C, L>(&mut self, end: End, context: &mut C, locals: &mut L, link: impl Link)
    where
        F: Lens<C, L, T>,
    {
        on_unwind(
            (&mut self.0, false),
            |(tree, arrived)| {
                self.1.lead(context, locals, Visit { tree, call: Call::End(end), link: link.erased(), arrived })
            },
            |(tree, arrived)| {
                if !*arrived {
                    tree.__forget(Forget::DEBTS);
                }
            },
        );
    }
}

/// The part may not exist unless a leaf needs it, so a halt calls the lens only if an end is owed, or a timer must
/// be stopped.
#[tick_path]
impl<C, L, const SKIPS: bool, T: Describe, F: Lens<C, L, T>> Children<C, L> for Projected<SKIPS, T, F> {
    fn tick<To: Link>(&mut self, step: Step, context: &mut C, env: &mut Env<L, To>) -> Answer {
        if To::LISTENS
            && let Some(keeps_real_time) = self.1.keeps_real_time(context, env.locals)
        {
            env.link.wake(Wake::LendsClock(keeps_real_time));
        }
        let (tree, call) = (&mut self.0, Call::TickAsChild(step.entry, env.pickup));
        let status =
            self.1.lead(context, env.locals, Visit { tree, call, link: env.link.erased(), arrived: &mut false });
        answer_of::<SKIPS>(&self.0, status)
    }

    fn cut<To: Link>(&mut self, _: usize, cut: Cut, context: &mut C, locals: &mut L, link: To) {
        if self.0.__owes_end() || (cut.stops_timers() && self.0.__is_timing()) {
            self.end(End::Cut(cut), context, locals, link);
        } else {
            self.0.__stand_down(cut, link.erased());
        }
    }

    fn forecast(&mut self, _: usize, is_sure: bool, context: &mut C, locals: &mut L) -> Forecast {
        let mut forecast = Forecast::Unknown;
        if is_sure {
            let call = Call::Forecast { is_sure, answer: &mut forecast };
            self.1.lead(context, locals, Visit { tree: &mut self.0, call, link: None, arrived: &mut false });
        }
        forecast
    }

    /// After a restart the part may not be there yet, so it is looked for only to give an action its saved progress.
    fn transfer(&mut self, parent: Parent<'_>, context: &mut C, locals: &mut L, archive: &mut Archive<'_>) {
        archive.life = parent(0);
        let mut needs_part = archive.life == Life::Running && (archive.carries_on() || !archive.restores());
        if !needs_part {
            archive.now = self.1.now(context, locals);
            needs_part = archive.rewinds_for_progress(|archive| self.0.__transfer_memory(archive));
        }
        if needs_part && archive.is_sound() {
            let call = Call::Transfer(archive);
            self.1.lead(context, locals, Visit { tree: &mut self.0, call, link: None, arrived: &mut false });
        }
    }

    fn settle<To: Link>(&mut self, context: &mut C, locals: &mut L, link: To, _: &[u8]) {
        if self.0.__owes_end() {
            self.end(End::Stop, context, locals, link);
        }
    }
}

impl<const SKIPS: bool, T: Describe, F> Siblings for Projected<SKIPS, T, F> {
    tree_as_child!();
}
