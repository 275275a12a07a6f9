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

/// All that the tree needs, so that it also runs outside the ECS.
pub trait Agent: Clock {
    fn energy(&self) -> f32;
    fn body(&mut self) -> &mut Body;
    fn meadow(&self) -> &Meadow;
}

impl Agent for View<'_> {
    fn energy(&self) -> f32 {
        self.body.energy
    }

    fn body(&mut self) -> &mut Body {
        self.body
    }

    fn meadow(&self) -> &Meadow {
        self.meadow
    }
}

tree! {
    #[derive(Component)]
    pub struct Brain(speed: f32);
    context = impl Agent;
    priority {
        hysteresis(|agent| agent.energy(), on = 20.0, off = 90.0) => sequence {
            #[uses(legs)] action(Walk { to: 0.0, speed }),
            action(Eat),
        },
        _ => sequence {
            #[uses(legs)] action(Walk { to: 10.0, speed }),
            sleep(200ms),
            #[uses(legs)] action(Walk { to: -10.0, speed }),
        },
    }
}

struct Walk {
    to: f32,
    speed: f32,
}

impl<A: Agent> Action<A> for Walk {
    fn tick(&mut self, agent: &mut A) -> Status {
        let body = agent.body();
        let remaining = self.to - body.position;
        body.position += remaining.clamp(-self.speed, self.speed);
        body.energy -= 0.5;
        if remaining.abs() > self.speed { Status::Running } else { Status::Success }
    }

    fn halt(&mut self, _: &mut A) {}
}

/// Eats until its guard, or a despawn, halts it.
struct Eat;

impl<A: Agent> Action<A> for Eat {
    fn start(&mut self, agent: &mut A) {
        agent.meadow().diners.fetch_add(1, Ordering::Relaxed);
    }

    fn tick(&mut self, agent: &mut A) -> Status {
        agent.body().energy += 2.0;
        Status::Running
    }

    fn halt(&mut self, agent: &mut A) {
        agent.meadow().diners.fetch_sub(1, Ordering::Relaxed);
    }
}

#[test]
fn the_same_tree_runs_alike_on_a_context_that_owns_its_parts() {
    struct Owned(Body, Meadow);

    impl Clock for Owned {
        fn now(&self) -> Duration {
            self.1.time
        }
    }

    impl Agent for Owned {
        fn energy(&self) -> f32 {
            self.0.energy
        }

        fn body(&mut self) -> &mut Body {
            &mut self.0
        }

        fn meadow(&self) -> &Meadow {
            &self.1
        }
    }

    let [mut owned, mut lent] = [(); 2].map(|()| Owned(Body { position: 0.0, energy: 30.0 }, Meadow::default()));
    let [mut one, mut other] = [(); 2].map(|()| Brain::new(1.0));
    for _ in 0..20 {
        assert_eq!(one.tick(&mut owned), other.tick(&mut View { body: &mut lent.0, meadow: &lent.1 }));
    }
    assert!(owned.0.position > 9.0 && owned.0.position.to_bits() == lent.0.position.to_bits());
}
