//! Like a [`Subtree`](super::Subtree), but it runs on a part of the context.

use core::time::Duration;

use bt_macros::tick_path;

use super::subtree::{answer_of, tree_as_child};
use crate::archive::{Archive, Life};
use crate::model::Status;
use crate::protocol::{
    Answer, AnyLink, Call, Children, End, Env, Forget, Link, Locals, Parent, Shape, Siblings, Step, WithLocals,
    on_unwind,
};
use crate::tree::{Describe, Tree, call_through};

/// Finds a subtree's context inside the outer one.
pub trait Lens<C, L, T> {
    fn lead(&mut self, context: &mut C, locals: &mut L, visit: Visit<'_, T>) -> Status;

    /// The time that it would lend to the subtree.
    fn now(&self, _: &C, _: &L) -> Option<Duration> {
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
    /// panicked: as done. With no `end`, it suspends.
    fn end<C, L>(&mut self, end: Option<End>, context: &mut C, locals: &mut L, link: impl Link)
    where
        F: Lens<C, L, T>,
    {
        on_unwind(
            (&mut self.0, false),
            |(tree, arrived)| {
                let call = if let Some(end) = end { Call::End(end) } else { Call::Suspend };
                self.1.lead(context, locals, Visit { tree, call, link: link.erased(), arrived })
            },
            |(tree, arrived)| {
                if !*arrived {
                    tree.__forget(Forget::Debts);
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
        let (tree, call) = (&mut self.0, Call::TickAsChild(step.entry, env.pickup));
        let status =
            self.1.lead(context, env.locals, Visit { tree, call, link: env.link.erased(), arrived: &mut false });
        answer_of::<SKIPS>(&self.0, status)
    }

    fn halt<To: Link>(&mut self, _: usize, context: &mut C, locals: &mut L, link: To) {
        if self.0.__owes_end() {
            self.end(Some(End::Halt), context, locals, link);
        } else {
            self.0.__stand_down(link.erased(), false);
        }
    }

    fn suspend<To: Link>(&mut self, _: usize, context: &mut C, locals: &mut L, link: To) {
        if self.0.__owes_end() || Archive::finds_timer(|archive| self.0.__transfer_memory(archive)) {
            self.end(None, context, locals, link);
        } else {
            self.0.__stand_down(link.erased(), true);
        }
    }

    /// After a restart the part may be missing too, until a guard has made sure of it.
    fn transfer(&mut self, parent: Parent<'_>, context: &mut C, locals: &mut L, archive: &mut Archive<'_>) {
        archive.life = parent(0);
        if archive.is_sound() && archive.life == Life::Running && (archive.carries_on() || !archive.restores()) {
            let call = Call::Transfer(archive);
            self.1.lead(context, locals, Visit { tree: &mut self.0, call, link: None, arrived: &mut false });
        } else {
            archive.now = self.1.now(context, locals);
            self.0.__transfer_memory(archive);
        }
    }

    fn settle<To: Link>(&mut self, context: &mut C, locals: &mut L, link: To, _: &[u8]) {
        if self.0.__owes_end() {
            self.end(Some(End::Stop), context, locals, link);
        }
    }
}

impl<const SKIPS: bool, T: Describe, F> Siblings for Projected<SKIPS, T, F> {
    tree_as_child!();
}
