//! Leaves, and a control, that do as the world chooses.

use std::future::poll_fn;
use std::task::{Poll, Waker};

use bt_core::prelude::*;
use bt_core::snapshot::{Reader, Writer};
use bt_core::wake::Next;
use bt_core::{Children, Control, SnapshotError};
use serde::{Deserialize, Serialize};

use crate::lease::Lease;
use crate::world::{Call, World};

const STATUSES: [Status; 3] = [Status::Success, Status::Failure, Status::Running];

#[derive(Clone)]
pub struct Act(pub u32);

impl Act {
    /// Starts the action, and ticks it at each poll.
    pub fn as_future(mut self, world: &mut World) -> impl Future<Output = bool> + use<> {
        self.start(world);
        let mut world = world.clone();
        poll_fn(move |task| match self.tick(&mut world) {
            Status::Running => {
                world.timetable.iter().for_each(|timetable| timetable.wake_at_next_change(self.0, task.waker()));
                Poll::Pending
            }
            status => Poll::Ready(status.is_success()),
        })
    }
}

impl Action<World> for Act {
    fn start(&mut self, world: &mut World) {
        world.record(Call::Start(self.0));
    }

    fn tick(&mut self, world: &mut World) -> Status {
        // A tick that panics has not ended its run.
        let status =
            if world.will_panic() { Status::Running } else { STATUSES[usize::from(world.choose_for(self.0, 3))] };
        world.record(Call::Tick(self.0, status));
        status
    }

    fn halt(&mut self, world: &mut World) {
        world.record(Call::Halt(self.0));
    }

    fn next_tick(&mut self, world: &mut World, waker: &Waker) -> Next {
        next_tick(self.0, world, waker)
    }

    fn save_progress(&self, to: &mut Writer<'_>) {
        to.bytes(&self.0.to_le_bytes());
    }

    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        read_own_id(self.0, from)
    }
}

/// An [`Act`] that holds a lease, and that a snapshot can store whole.
#[derive(Serialize, Deserialize)]
pub struct Tenant(u32, Lease);

impl Tenant {
    pub fn new(id: u32) -> Self {
        Self(id, Lease::from(0))
    }
}

impl Action<World> for Tenant {
    fn start(&mut self, world: &mut World) {
        Act(self.0).start(world);
    }

    fn tick(&mut self, world: &mut World) -> Status {
        Act(self.0).tick(world)
    }

    fn halt(&mut self, world: &mut World) {
        Act(self.0).halt(world);
    }
}

#[derive(Clone)]
pub struct Ask(pub u32);

impl Condition<World> for Ask {
    fn check(&mut self, world: &World) -> bool {
        world.ask(self.0)
    }

    fn next_tick(&mut self, world: &World, waker: &Waker) -> Next {
        next_tick(self.0, world, waker)
    }

    fn save_progress(&self, _: &mut Writer<'_>) {}
}

fn next_tick(leaf: u32, world: &World, waker: &Waker) -> Next {
    world.timetable.as_ref().map_or(Next::Period, |timetable| timetable.next_tick(leaf, waker))
}

/// A control that misbehaves: it ticks and halts any index, out of range or twice, abandons running
/// children, and answers whatever they did.
#[derive(Clone)]
pub struct Rogue(pub u32);

impl Control<World> for Rogue {
    fn start(&mut self, world: &mut World) {
        world.record(Call::Enter(self.0));
    }

    fn tick(&mut self, children: &mut impl Children<World>) -> Status {
        let past_the_end = u8::try_from(children.len()).unwrap();
        for _ in 0..children.context().choose(3) {
            let index = children.context().choose(past_the_end + 1).into();
            if children.context().choose(3) == 2 {
                children.halt(index);
            } else {
                children.tick(index);
            }
        }
        let status = STATUSES[usize::from(children.context().choose(3))];
        if !status.is_running() {
            children.context().log(Call::Leave(self.0));
        }
        status
    }

    fn on_halted(&mut self, world: &mut World) {
        world.record(Call::Leave(self.0));
    }

    fn save_progress(&self, to: &mut Writer<'_>) {
        to.bytes(&self.0.to_le_bytes());
    }

    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        read_own_id(self.0, from)
    }
}

fn read_own_id(id: u32, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
    if u32::from_le_bytes(from.bytes()?) == id { Ok(()) } else { Err(SnapshotError::Damaged) }
}
