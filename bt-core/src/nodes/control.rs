//! Control: your own composite, from a value that implements [`Control`].
//!
//! The value only chooses which children to tick. The library halts each running child that was not
//! ticked, and all of them when the node finishes or is halted. After a suspension it starts over, with all beneath it,
//! so a loop, a count or a `timeout` there is the error `loses_place`.
//!
//! ```
//! use bt_core::{Children, Control, prelude::*};
//!
//! /// Runs the child whose number is in the context.
//! struct Pick;
//!
//! impl Control<usize> for Pick {
//!     fn tick(&mut self, children: &mut impl Children<usize>) -> Status {
//!         let index = *children.context();
//!         children.tick(index)
//!     }
//! }
//!
//! let mut tree = tree! { control(Pick) { always_running, always_success } };
//! assert_eq!(tree.tick(&mut 0), Status::Running);
//! assert_eq!(tree.tick(&mut 1), Status::Success); // and the first child is halted
//! ```

use bt_macros::tick_path;

use crate::archive::Life;
use crate::protocol::{Answer, Archive, Children, Cut, Entry, Env, Forget, Link, Logic, Memory, Variables, tell};
use crate::state::{Bits, Debt, Outputs, Supervised};
use crate::traits::Control;

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<const BYTES: usize, T> {
    pub(crate) control: T,
    running: Bits<BYTES>,
    debt: Debt,
}

#[tick_path]
impl<const BYTES: usize, T> Node<BYTES, T> {
    pub const fn new(control: T) -> Self {
        Self { control, running: Bits::EMPTY, debt: Debt::None }
    }

    pub(crate) fn steer<C, L: Variables, K: Children<C, L>, To: Link, O: Outputs<L>>(
        &mut self,
        children: &mut K,
        entry: Entry,
        context: &mut C,
        env: &mut Env<L, To>,
    ) -> Answer
    where
        T: Control<C>,
    {
        if self.debt.needs_start(entry, env.pickup) {
            if self.debt.is_inherited(env.pickup) {
                // They were restored, and it was not.
                self.running.cut(0, children, context, env);
                self.tell_halted(context);
            }
            self.running = Bits::EMPTY;
            self.debt = Debt::Started;
            self.control.start(context);
        }
        let mut children = Supervised::<BYTES, C, L, K, To, O>::new(children, entry, context, env, &mut self.running);
        let status = self.control.tick(&mut children);
        if !status.is_running() {
            self.debt = Debt::None;
        }
        children.finish(status.is_running());
        tell!(env, Needs(Period), if status.is_running());
        Answer::of(status)
    }

    pub(crate) fn tell_halted<C>(&mut self, context: &mut C)
    where
        T: Control<C>,
    {
        self.debt = Debt::None;
        self.control.on_halted(context);
    }

    pub(crate) fn transfer_progress<C>(&mut self, archive: &mut Archive<'_>)
    where
        T: Control<C>,
    {
        self.transfer_run(archive, |control, archive| {
            archive.progress(|_| control, T::save_progress, T::restore_progress)
        });
    }

    /// Its fields matter between two runs too, if it will be told that the next is a rerun.
    fn transfer_run(&mut self, archive: &mut Archive<'_>, progress: fn(Option<&mut T>, &mut Archive<'_>) -> bool) {
        if archive.life == Life::Running {
            self.running.transfer(archive);
        }
        if matches!(archive.life, Life::Running | Life::Rerun) {
            let has_progress = progress(
                (archive.restores() || !matches!(self.debt, Debt::Inherited)).then_some(&mut self.control),
                archive,
            );
            self.debt.restore(archive, has_progress);
        }
    }
}

#[tick_path]
impl<C, L: Variables, K, const BYTES: usize, T: Control<C>> Logic<C, L, K> for Node<BYTES, T> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        self.steer::<C, L, K, _, ()>(children, entry, context, env)
    }

    fn end(&mut self, _: &mut K, _: Cut, context: &mut C, _: &mut L, _: impl Link) {
        self.tell_halted(context);
    }

    fn transfer(&mut self, _: &mut K, _: &mut C, _: &mut L, archive: &mut Archive<'_>) {
        self.transfer_progress(archive);
    }
}

#[tick_path]
impl<const BYTES: usize, T> Memory for Node<BYTES, T> {
    const TELLS_AGAIN: bool = true;
    const ENDS: bool = true;

    fn owes_end(&self) -> bool {
        self.debt.is_owed()
    }

    fn forget(&mut self, what: Forget, _: &mut impl Variables) {
        self.debt.forget(what);
    }

    fn pass_on(&mut self, cut: Cut) -> Cut {
        if cut.keeps_place() { Cut::StartOver } else { cut }
    }

    fn running(&self) -> Option<usize> {
        self.running.first_from(0)
    }

    fn running_after(&self, child: usize) -> Option<usize> {
        self.running.first_from(child + 1)
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        self.transfer_run(archive, |_, archive| archive.unreachable_progress());
    }

    fn life_of(&self, child: usize, life: Life) -> Life {
        if life == Life::Running && self.runs(child) { life } else { Life::Idle }
    }
}
