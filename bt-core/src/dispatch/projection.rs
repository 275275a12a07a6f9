//! A subtree that runs on a part of the context, as in `subtree(arm(), context = |r| &mut r.arm)`.
//!
//! The part may not always exist: the closure may unwrap an `Option`, say. So a cut or a snapshot that can do without the part does
//! not call the user's closure, and gives the subtree `None` for a context.

use core::time::Duration;

use bt_macros::tick_path;

use super::subtree::Subtree;
use crate::archive::{Archive, Life};
use crate::protocol::{
    Answer, AnyEntry, AnyLink, Cut, Entry, Env, Forecast, Link, Lives, Locals, Pickup, Resume, ResumeWith, Siblings,
    Unlinked, Wake, WithLocals, on_unwind,
};
use crate::tree::{Call, Describe, Tree};

#[derive(Clone)]
pub struct Projection<F>(pub F);

/// Finds a subtree's part in the outer context, and calls the subtree with it.
///
/// The macro turns `|r| &mut r.arm` into roughly `|r, visit| visit.run(&mut r.arm)`, since a closure that returns a borrow cannot
/// stay general over the lifetime of a context that borrows.
pub trait Lens<C, L, T> {
    fn lead(&mut self, context: Option<&mut C>, locals: &mut L, visit: Visit<'_, '_, T>) -> Answer;

    /// The time that it would lend to the subtree.
    fn now(&self, _: &C, _: &L) -> Option<Duration> {
        None
    }

    /// Of the clock that it would lend, unless that is inherited itself.
    fn keeps_real_time(&self, _: &C, _: &L) -> Option<bool> {
        None
    }
}

#[tick_path]
impl<C, L, T, F: FnMut(Option<&mut C>, Visit<'_, '_, T>) -> Answer> Lens<C, L, T> for F {
    fn lead(&mut self, context: Option<&mut C>, _: &mut L, visit: Visit<'_, '_, T>) -> Answer {
        self(context, visit)
    }
}

#[tick_path]
impl<C, P, Now, T, F> Lens<C, Locals<P, Now>, T> for WithLocals<F>
where
    F: FnMut(Option<&mut C>, Visit<'_, '_, T>, &mut P) -> Answer,
{
    fn lead(&mut self, context: Option<&mut C>, locals: &mut Locals<P, Now>, visit: Visit<'_, '_, T>) -> Answer {
        self.0(context, visit, &mut locals.0)
    }
}

/// A call to a subtree that lacks only its context.
pub struct Visit<'a, 'archive, T> {
    pub(super) tree: &'a mut T,
    /// A tick, or else another call.
    call: Result<AnyEntry, Call<'a, 'archive>>,
    link: AnyLink<'a>,
    /// Set once the lens has found the part.
    arrived: &'a mut bool,
}

#[tick_path]
impl<T> Visit<'_, '_, T> {
    /// Makes the call. Until LLVM has inlined a lens, it holds a copy of the subtree's tick for each entry, and nested lenses multiply
    /// those copies. So they are left out unless `HAS_PART`, and a subtree with several subtrees of its own is ticked by a call.
    pub(crate) fn arrive<const HAS_PART: bool, Part>(self, part: Option<&mut Part>) -> Answer
    where
        T: Tree<Part>,
    {
        *self.arrived = true;
        let (entry, part) = match (self.call, part) {
            (Ok(entry), Some(part)) => (entry, part),
            (Ok(_), None) => return Answer::Failure,
            (Err(call), part) => {
                call.make(self.tree, part, self.link);
                return Answer::Failure;
            }
        };
        match self.link {
            None if const { HAS_PART && (!T::__FACTS.has_subtrees || T::__FACTS.nodes <= 5) } => {
                tick(self.tree, entry, part, Unlinked)
            }
            None => tick_by_call(self.tree, entry, part, Unlinked),
            Some(link) => tick_by_call(self.tree, entry, part, link),
        }
    }
}

#[inline(never)]
fn tick_by_call<C>(tree: &mut impl Tree<C>, entry: AnyEntry, context: &mut C, link: impl Link) -> Answer {
    tick(tree, entry, context, link)
}

#[tick_path]
fn tick<C, T: Tree<C>>(tree: &mut T, entry: AnyEntry, context: &mut C, link: impl Link) -> Answer {
    #[cold]
    #[inline(never)]
    fn pick_up<C>(tree: &mut impl Tree<C>, pickup: Pickup, context: &mut C, link: impl Link) -> Answer {
        tree.__tick(ResumeWith::<true>(pickup), context, link)
    }

    match entry {
        AnyEntry::Start(start) => tree.__tick(start, context, link),
        AnyEntry::Resume(pickup) if const { !T::__FACTS.is_light() } => {
            tree.__tick(ResumeWith::<true>(pickup), context, link)
        }
        // This saves 9% in the workload `three projections`.
        AnyEntry::Resume(Pickup::None) if const { T::__FACTS.is_light() } => tree.__tick(Resume, context, link),
        AnyEntry::Resume(pickup) => pick_up(tree, pickup, context, link),
    }
}

#[tick_path]
impl<const SKIPS: bool, T, F> Subtree<SKIPS, T, Projection<F>> {
    /// The bound tells rustc which tree the closure visits.
    pub fn through<C>(tree: T, lens: F) -> Self
    where
        F: FnMut(Option<&mut C>, Visit<'_, '_, T>) -> Answer,
    {
        Self(tree, Projection(lens))
    }

    /// The same, for a closure that mentions a variable.
    pub fn through_locals<C, P>(tree: T, lens: F) -> Subtree<SKIPS, T, Projection<WithLocals<F>>>
    where
        F: FnMut(Option<&mut C>, Visit<'_, '_, T>, &mut P) -> Answer,
    {
        Subtree(tree, Projection(WithLocals(lens)))
    }

    fn call<C, L>(&mut self, call: Call<'_, '_>, context: Option<&mut C>, locals: &mut L)
    where
        F: Lens<C, L, T>,
    {
        self.1.0.lead(context, locals, Visit { tree: &mut self.0, call: Err(call), link: None, arrived: &mut false });
    }
}

#[tick_path]
impl<C, L, const SKIPS: bool, T: Describe, F: Lens<C, L, T>> Siblings<C, L> for Subtree<SKIPS, T, Projection<F>> {
    fn tick<E: Entry, To: Link>(&mut self, _: usize, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer {
        let Self(tree, Projection(lens)) = self;
        if To::LISTENS
            && let Some(keeps_real_time) = lens.keeps_real_time(context, env.locals)
        {
            env.link.wake(Wake::LendsClock(keeps_real_time));
        }
        let visit = Visit { tree, call: Ok(entry.erased()), link: env.link.erased(), arrived: &mut false };
        Self::outer_answer(lens.lead(Some(context), env.locals, visit))
    }

    /// A lens that panics here would stand in the way of every later halt. So that counts as a halt that panicked: as done.
    #[inline]
    fn cut<To: Link>(&mut self, _: usize, cut: Cut, context: Option<&mut C>, locals: &mut L, link: To) {
        let context = context.filter(|_| self.0.__needs_context(cut));
        on_unwind(
            (self, locals, false),
            |(Self(tree, Projection(lens)), locals, arrived)| {
                lens.lead(context, locals, Visit { tree, call: Err(Call::Cut(cut)), link: link.erased(), arrived })
            },
            |(subtree, locals, arrived)| {
                if !*arrived {
                    subtree.call(Call::Cut(Cut::GiveUp), None, locals);
                }
            },
        );
    }

    fn forecast(&mut self, _: usize, is_sure: bool, context: &mut C, locals: &mut L) -> Forecast {
        let mut forecast = Forecast::Unknown;
        if is_sure {
            self.call(Call::Forecast { is_sure, answer: &mut forecast }, Some(context), locals);
        }
        forecast
    }

    fn transfer(&mut self, lives: Lives<'_>, mut context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        // After a migration it may be yet to start, and its part need not be there.
        let is_fresh = archive.saves() && lives(0) == Life::Running && !self.0.__phase().is_running();
        archive.life = if is_fresh { Life::Starting } else { lives(0) };
        if let Some(context) = &context {
            archive.lend_time(self.1.0.now(context, locals));
        }
        archive.with_part_if_needed(context.is_some(), &mut |archive, needs_part| {
            self.call(Call::Transfer(archive), context.as_deref_mut().filter(|_| needs_part), locals);
        });
    }
}
