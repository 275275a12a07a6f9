//! Like a [`Subtree`](super::Subtree), but it runs on a part of the context.

use bt_macros::tick_path;

use super::subtree::{answer_of, tree_as_child};
use crate::model::Status;
use crate::protocol::{Answer, AnyLink, Call, Children, End, Env, Forget, Link, Shape, Siblings, Step, on_unwind};
use crate::tree::{Describe, Tree, call_through};

/// Finds a subtree's context inside the outer one.
pub trait Lens<C, L, T> {
    fn lead(&mut self, context: &mut C, locals: &mut L, visit: Visit<'_, T>) -> Status;
}

/// `|r| &mut r.arm` becomes `|r, visit| visit.run(&mut r.arm)`, since a closure that returns a
/// borrow cannot stay general over a borrowed context's lifetime.
#[tick_path]
impl<C, L, T, F: FnMut(&mut C, Visit<'_, T>) -> Status> Lens<C, L, T> for F {
    fn lead(&mut self, context: &mut C, _: &mut L, visit: Visit<'_, T>) -> Status {
        self(context, visit)
    }
}

/// A call to a subtree that lacks only its context.
pub struct Visit<'a, T> {
    tree: &'a mut T,
    call: Call,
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

    /// A lens that panics here would stand in the way of every later halt, so it counts as a halt that
    /// panicked: as done.
    fn end<C, L>(&mut self, end: End, context: &mut C, locals: &mut L, link: impl Link)
    where
        F: Lens<C, L, T>,
    {
        let call = Call::End(end);
        on_unwind(
            (&mut self.0, false),
            |(tree, arrived)| self.1.lead(context, locals, Visit { tree, call, link: link.erased(), arrived }),
            |(tree, arrived)| {
                if !*arrived {
                    tree.__forget(Forget::Debts);
                }
            },
        );
    }
}

/// The part may not exist unless a leaf needs it, so a halt calls the lens only if an end is owed.
#[tick_path]
impl<C, L, const SKIPS: bool, T: Describe, F: Lens<C, L, T>> Children<C, L> for Projected<SKIPS, T, F> {
    fn tick<To: Link>(&mut self, step: Step, context: &mut C, env: &mut Env<L, To>) -> Answer {
        let (tree, call) = (&mut self.0, Call::TickAsChild(step.entry));
        let status =
            self.1.lead(context, env.locals, Visit { tree, call, link: env.link.erased(), arrived: &mut false });
        answer_of::<SKIPS>(&self.0, status)
    }

    fn halt<To: Link>(&mut self, _: usize, context: &mut C, locals: &mut L, link: To) {
        if self.0.__owes_end() {
            self.end(End::Halt, context, locals, link);
        } else {
            self.0.__stand_down(link.erased());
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
