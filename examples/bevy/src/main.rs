//! 50,000 agents, each with a tree as a component, ticked in parallel with no window.

#![expect(clippy::needless_pass_by_value, reason = "systems take their parameters by value")]

mod brain;

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bt_core::Tree;

use crate::brain::{Body, Brain, Meadow, View};

const AGENTS: u16 = 50_000;
const FRAMES: u32 = 300;

fn advance_time(mut meadow: ResMut<Meadow>) {
    meadow.time += Duration::from_micros(16_667);
}

fn think(mut agents: Query<(&mut Brain, &mut Body)>, meadow: Res<Meadow>) {
    agents.par_iter_mut().for_each(|(mut brain, mut body)| {
        brain.tick(&mut View { body: &mut body, meadow: &meadow });
    });
}

/// Dropping a tree halts nothing. `Discard` comes before a component is replaced, removed or despawned,
/// while it is still there. A halt needs the body, so it must also come before that goes.
fn halt_on_discard<Part: Component>(
    discard: On<Discard<Part>>,
    mut agents: Query<(&mut Brain, &mut Body), Allow<Disabled>>,
    meadow: Res<Meadow>,
) {
    if let Ok((mut brain, mut body)) = agents.get_mut(discard.entity) {
        brain.halt(&mut View { body: &mut body, meadow: &meadow });
    }
}

struct Game {
    world: World,
    schedule: Schedule,
    agents: Vec<Entity>,
}

impl Game {
    fn new(agents: u16) -> Self {
        ComputeTaskPool::get_or_init(TaskPool::default);
        let (mut world, mut schedule) = (World::new(), Schedule::default());
        world.init_resource::<Meadow>();
        world.add_observer(halt_on_discard::<Brain>);
        world.add_observer(halt_on_discard::<Body>);
        schedule.add_systems((advance_time, think).chain());
        let agent = |number: u16| {
            (Brain::new(0.2 + f32::from(number % 7) / 10.0), Body { position: 0.0, energy: f32::from(number % 101) })
        };
        let agents = world.spawn_batch((0..agents).map(agent)).collect();
        Self { world, schedule, agents }
    }

    fn play(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.schedule.run(&mut self.world));
    }

    fn despawn_all(&mut self) {
        for agent in self.agents.drain(..) {
            self.world.despawn(agent);
        }
    }

    fn diners(&self) -> u32 {
        self.world.resource::<Meadow>().diners.load(Ordering::Relaxed)
    }
}

fn main() {
    let mut game = Game::new(AGENTS);
    let start = Instant::now();
    game.play(FRAMES);
    println!("{AGENTS} agents of {} bytes a tree: {:.2?} a frame", size_of::<Brain>(), start.elapsed() / FRAMES);
    println!("eating before the despawn: {}", game.diners());
    game.despawn_all();
    println!("eating after it: {}", game.diners());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_lose_a_tree_or_its_body_halts_it() {
        let losses: [fn(EntityWorldMut<'_>); 5] = [
            |agent| agent.despawn(),
            |mut agent| _ = agent.insert(Brain::new(1.0)),
            |mut agent| _ = agent.remove::<Brain>(),
            |mut agent| _ = agent.remove::<Body>(),
            |mut agent| {
                agent.insert(Disabled);
                agent.despawn();
            },
        ];
        for lose in losses {
            let mut game = Game::new(1000);
            game.play(FRAMES);
            assert!((1..1000).contains(&game.diners()));
            game.agents.iter().for_each(|&agent| lose(game.world.entity_mut(agent)));
            assert_eq!(game.diners(), 0);
        }
    }
}
