//! An agent's tree, and the view of the world that it runs on.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use bevy_ecs::prelude::{Component, Resource};
use bt_core::prelude::*;

#[derive(Component)]
pub struct Body {
    pub position: f32,
    pub energy: f32,
}

/// What all agents share.
#[derive(Resource, Default)]
pub struct Meadow {
    pub time: Duration,
    /// An agent that is despawned while it eats would keep its place for good, unless it is halted.
    pub diners: AtomicU32,
}

/// The context. It borrows from the query, and is rebuilt for each agent in each frame.
pub struct View<'a> {
    pub body: &'a mut Body,
    pub meadow: &'a Meadow,
}

impl Clock for View<'_> {
    fn now(&self) -> Duration {
        self.meadow.time
    }
}

tree! {
    #[derive(Component)]
    pub struct Brain(speed: f32);
    context = View<'_>;
    priority {
        hysteresis(|v| v.body.energy, on = 20.0, off = 90.0) => sequence {
            action(Walk { to: 0.0, speed }),
            action(Eat),
        },
        _ => sequence {
            action(Walk { to: 10.0, speed }),
            sleep(200ms),
            action(Walk { to: -10.0, speed }),
        },
    }
}

struct Walk {
    to: f32,
    speed: f32,
}

impl Action<View<'_>> for Walk {
    fn tick(&mut self, view: &mut View<'_>) -> Status {
        let remaining = self.to - view.body.position;
        view.body.position += remaining.clamp(-self.speed, self.speed);
        view.body.energy -= 0.5;
        if remaining.abs() > self.speed { Status::Running } else { Status::Success }
    }

    fn halt(&mut self, _: &mut View<'_>) {}
}

/// Eats until its guard, or a despawn, halts it.
struct Eat;

impl Action<View<'_>> for Eat {
    fn start(&mut self, view: &mut View<'_>) {
        view.meadow.diners.fetch_add(1, Ordering::Relaxed);
    }

    fn tick(&mut self, view: &mut View<'_>) -> Status {
        view.body.energy += 2.0;
        Status::Running
    }

    fn halt(&mut self, view: &mut View<'_>) {
        view.meadow.diners.fetch_sub(1, Ordering::Relaxed);
    }
}
