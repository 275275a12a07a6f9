//! A leaf that answers Skipped, which no keyword does.

use bt_core::prelude::*;
use bt_core::protocol::{Answer, Cut, Entry, Env, Link, Logic, Memory, Variables};
use bt_core::support::{AnyContext, Root};

use crate::leaves::Act;
use crate::world::{Call, World};

tree! { struct Description; context = World; action(Act(0)) }

/// An action, but a fourth choice skips it, after a halt if it was running.
pub fn may_skip(id: u32) -> impl Tree<World> {
    Root::<Description, _, _, _, _>::new(AnyContext, (), MaySkip { id, started: false }, ())
}

struct MaySkip {
    id: u32,
    started: bool,
}

impl<L: Variables> Logic<World, L, ()> for MaySkip {
    fn tick<E: Entry, To: Link>(&mut self, (): &mut (), _: E, world: &mut World, env: &mut Env<L, To>) -> Answer {
        if world.chooses_to_skip() {
            if self.started {
                self.end(&mut (), Cut::Halt, Some(world), env.locals, bt_core::protocol::Unlinked);
            }
            world.record(Call::Skip(self.id));
            return Answer::Skipped;
        }
        if !self.started {
            self.started = true;
            Act(self.id).start(world);
        }
        let status = Act(self.id).tick(world);
        self.started = status.is_running();
        Answer::of(status)
    }

    fn end(&mut self, (): &mut (), _: Cut, world: Option<&mut World>, _: &mut L, _: impl Link) {
        if std::mem::take(&mut self.started)
            && let Some(world) = world
        {
            Act(self.id).halt(world);
        }
    }
}

impl Memory for MaySkip {
    const SKIPS: bool = true;
    const ENDS: bool = true;

    fn owes_end(&self) -> bool {
        self.started
    }
}
