//! Leaf: work that may take many ticks, and is halted when cut short.
//!
//! Pass a value that implements [`Action`], or closures: one for the tick, a mandatory `halt` and an
//! optional `start`. For work that ends at once, use [`effect`](super::effect).
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! {
//!     context = f32;
//!     action(|_| Status::Running, start = |speed| *speed = 1.0, halt = |speed| *speed = 0.0)
//! };
//! let mut speed = 0.0;
//! tree.tick(&mut speed);
//! assert_eq!(speed, 1.0);
//! tree.halt(&mut speed);
//! assert_eq!(speed, 0.0);
//! ```
//!
//! `action(make = |r| Drive::to(r.goal))` builds the action at each start, from the context and the variables. An optional
//! `done = |r, action| ..` is given it after Success or Failure. In a named tree, write `action::<Drive>(make = ..)`.
//!
//! The action is dropped when its run ends. A suspension keeps it. So does a snapshot, with the feature `serde`, if the action is
//! `Serialize + DeserializeOwned`. Otherwise `make` is called again after a restore, so it should then only read.

use core::marker::PhantomData;
use core::task::Waker;

use bt_macros::tick_path;

use crate::archive::{Codec, Probe};
use crate::model::{Next, Status};
use crate::protocol::{
    Answer, Archive, Cut, Entry, Env, Forget, Link, Logic, Memory, Takes, UserType, Variables, Wake, Writes,
};
use crate::state::Debt;
use crate::traits::Action;

#[doc(hidden)]
#[derive(Clone)]
pub struct Node {
    debt: Debt,
}

#[tick_path]
impl Node {
    pub const fn new() -> Self {
        Self { debt: Debt::None }
    }
}

#[tick_path]
impl<C, L, A: Work<C, L>> Logic<C, L, (A,)> for Node {
    fn tick<E: Entry, To: Link>(
        &mut self,
        (action,): &mut (A,),
        _: E,
        context: &mut C,
        env: &mut Env<L, To>,
    ) -> Answer {
        if self.debt.needs_start::<E>() {
            if self.debt.pays_inherited::<E>() {
                action.halt(context, env.locals);
            }
            self.debt = Debt::Started;
            action.start(context, env.locals);
        }
        let status = action.tick(context, env.locals);
        if !matches!(status, Status::Running) {
            self.debt = Debt::None;
        } else if To::LISTENS
            && let Some(waker) = env.link.waker()
        {
            env.link.wake(Wake::Needs(action.next_tick(context, env.locals, waker)));
        }
        Answer::of(status)
    }

    fn end(&mut self, (action,): &mut (A,), _: Cut, context: Option<&mut C>, locals: &mut L, _: impl Link) {
        if self.debt.pays()
            && let Some(context) = context
        {
            action.halt(context, locals);
        }
    }

    fn transfer(&mut self, (action,): &mut (A,), _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            // The place of what `make` gave.
            archive.no_progress(false);
            let takes_part = self.debt.is_started() || archive.restores_run();
            let has_progress = if takes_part { action.transfer_progress(archive) } else { archive.no_progress(false) };
            self.debt.restore(archive, has_progress);
        }
    }
}

#[tick_path]
impl Memory for Node {
    const ENDS: bool = true;

    fn owes_end(&self) -> bool {
        self.debt.is_owed()
    }
}

/// An [`Action`], or closures, which may need the tree's locals.
#[doc(hidden)]
pub trait Work<C, L> {
    fn start(&mut self, context: &mut C, locals: &mut L);
    fn tick(&mut self, context: &mut C, locals: &mut L) -> Status;
    fn halt(&mut self, context: &mut C, locals: &mut L);

    fn next_tick(&mut self, _: &mut C, _: &mut L, _: &Waker) -> Next {
        Next::Period
    }

    /// Says whether it was restored.
    fn transfer_progress(&mut self, archive: &mut Archive<'_>) -> bool {
        archive.no_progress(true)
    }
}

#[tick_path]
impl<C, L, A: Action<C>> Work<C, L> for UserType<A> {
    fn start(&mut self, context: &mut C, _: &mut L) {
        self.0.start(context);
    }

    fn tick(&mut self, context: &mut C, _: &mut L) -> Status {
        self.0.tick(context)
    }

    fn halt(&mut self, context: &mut C, _: &mut L) {
        self.0.halt(context);
    }

    fn next_tick(&mut self, context: &mut C, _: &mut L, waker: &Waker) -> Next {
        self.0.next_tick(context, waker)
    }

    fn transfer_progress(&mut self, archive: &mut Archive<'_>) -> bool {
        archive.progress(|_| Some(&mut self.0), A::save_progress, A::restore_progress)
    }
}

#[tick_path]
impl<C, L, Tick, Halt, Start> Work<C, L> for (Tick, Halt, Start)
where
    Tick: Writes<C, L, Status>,
    Halt: Writes<C, L, ()>,
    Start: Writes<C, L, ()>,
{
    fn start(&mut self, context: &mut C, locals: &mut L) {
        self.2.write(context, locals);
    }

    fn tick(&mut self, context: &mut C, locals: &mut L) -> Status {
        self.0.write(context, locals)
    }

    fn halt(&mut self, context: &mut C, locals: &mut L) {
        self.1.write(context, locals);
    }
}

/// The form with `make`.
#[doc(hidden)]
#[derive(Clone)]
pub struct Made<A, Make, Done> {
    action: Option<A>,
    codec: fn(Probe<A>) -> Codec<A>,
    make: Make,
    done: Done,
    debt: Debt,
}

/// What errors call the action.
const MADE: &str = "make";

#[tick_path]
impl<A, Make, Done> Made<A, Make, Done> {
    pub const fn new(_: PhantomData<A>, codec: fn(Probe<A>) -> Codec<A>, make: Make, done: Done) -> Self {
        Self { action: None, codec, make, done, debt: Debt::None }
    }

    fn transfer_action(&mut self, archive: &mut Archive<'_>) {
        let codec = (self.codec)(Probe::NEW);
        if !codec.exists() {
            archive.no_progress(false);
        } else if let Some(saved) = archive.value(MADE, self.action.as_ref(), codec) {
            self.action = Some(saved);
        }
    }
}

#[tick_path]
impl<C, L, A: Action<C>, Make: Writes<C, L, A>, Done: Takes<C, L, A, ()>> Logic<C, L, ()> for Made<A, Make, Done> {
    fn tick<E: Entry, To: Link>(&mut self, (): &mut (), _: E, context: &mut C, env: &mut Env<L, To>) -> Answer {
        if E::STARTS {
            self.action = None;
        }
        let action = self.action.get_or_insert_with(|| self.make.write(context, env.locals));
        if self.debt.needs_start::<E>() {
            if self.debt.pays_inherited::<E>() {
                action.halt(context);
            }
            self.debt = Debt::Started;
            action.start(context);
        }
        let status = action.tick(context);
        if To::LISTENS
            && let Some(waker) = env.link.waker().filter(|_| status.is_running())
        {
            env.link.wake(Wake::Needs(action.next_tick(context, waker)));
        }
        if !status.is_running()
            && let Some(action) = self.action.take()
        {
            self.debt = Debt::None;
            self.done.take(context, action, env.locals);
        }
        Answer::of(status)
    }

    /// After a restart, an action that could not be stored must be made before it can be halted.
    fn end(&mut self, (): &mut (), _: Cut, context: Option<&mut C>, locals: &mut L, _: impl Link) {
        if self.debt.pays()
            && let Some(context) = context
        {
            self.action.get_or_insert_with(|| self.make.write(context, locals)).halt(context);
        }
    }

    fn transfer(&mut self, (): &mut (), context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        if !archive.life.is_in_run() {
            return;
        }
        self.transfer_action(archive);
        let was_stored = self.action.is_some();
        let Some(context) = context else {
            archive.unreachable_progress();
            return self.debt.restore(archive, was_stored);
        };
        let (carries_on, takes_part) = (archive.carries_on(), self.debt.is_started() || archive.restores_run());
        if carries_on && archive.is_sound() && !was_stored {
            self.action = Some(self.make.write(context, locals));
        }
        let (action, make) = (&mut self.action, &mut self.make);
        let has_progress = archive.progress(
            move |saved| {
                let action = takes_part.then_some(action)?;
                if saved.is_some_and(|bytes| !bytes.is_empty()) {
                    action.get_or_insert_with(|| make.write(context, locals));
                }
                action.as_mut()
            },
            A::save_progress,
            A::restore_progress,
        );
        self.debt.restore(archive, was_stored || has_progress);
    }
}

#[tick_path]
impl<A, Make, Done> Memory for Made<A, Make, Done> {
    const ENDS: bool = true;
    const KEEPS: Forget = Forget::VALUES;

    fn owes_end(&self) -> bool {
        self.debt.is_owed()
    }

    fn forget(&mut self, _: &mut impl Variables) {
        self.action = None;
    }
}
