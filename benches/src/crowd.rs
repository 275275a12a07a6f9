//! Many agents, each with its own tree of 35 nodes (three only mark a subtree) and its own seeded random sensors.

use std::marker::PhantomData;

use bt_core::prelude::*;
use rayon::prelude::*;

use crate::bonsai::{self, Leaf};
use crate::{BONSAI, Call, Contestant, HAND_WRITTEN, Log, OURS, Plain};

pub struct Agent<L> {
    sensors: [f32; 9],
    random: fastrand::Rng,
    effort: u32,
    log: PhantomData<L>,
}

impl<L: Log> Agent<L> {
    pub fn new(seed: u64) -> Self {
        Self { sensors: [0.0; 9], random: fastrand::Rng::with_seed(seed), effort: 0, log: PhantomData }
    }

    /// One sensor gets a new reading each frame.
    #[inline]
    fn sense(&mut self) {
        let [sensor, reading, ..] = self.random.u32(..).to_le_bytes();
        self.sensors[usize::from(sensor) % 9] = f32::from(reading) / 256.0;
    }

    #[inline]
    fn senses(&self, index: usize) -> bool {
        L::note(Call::Check(index));
        self.sensors[index] > 0.7
    }

    #[inline]
    fn work(&mut self, index: u8) -> Status {
        L::note(Call::Tick(index.into()));
        self.effort = self.effort.wrapping_add(index.into());
        Status::Running
    }

    #[inline]
    fn stop(&mut self, index: u8) {
        L::note(Call::Halt(index.into()));
        self.effort /= 2;
    }
}

struct Work<const INDEX: u8>;

impl<L: Log, const INDEX: u8> Action<Agent<L>> for Work<INDEX> {
    fn tick(&mut self, agent: &mut Agent<L>) -> Status {
        agent.work(INDEX)
    }

    fn halt(&mut self, agent: &mut Agent<L>) {
        agent.stop(INDEX);
    }
}

pub fn tree<L: Log>() -> impl Tree<Agent<L>> + Send {
    macro_rules! group {
        ($gate:literal, $first:literal, $second:literal) => {
            tree! {
                context = Agent<L>;
                reactive_fallback {
                    reactive_sequence { condition(|a| a.senses($first)), action(Work::<$first>) },
                    reactive_sequence { condition(|a| a.senses($second)), action(Work::<$second>) },
                    action(Work::<$gate>),
                }
            }
        };
    }
    tree! {
        context = Agent<L>;
        reactive_fallback {
            reactive_sequence { condition(|a| a.senses(0)), subtree(group!(0, 1, 2)) },
            reactive_sequence { condition(|a| a.senses(3)), subtree(group!(3, 4, 5)) },
            reactive_sequence { condition(|a| a.senses(6)), subtree(group!(6, 7, 8)) },
            action(Work::<9>),
        }
    }
}

/// The twin's state is the number of the action that is running, or this.
const IDLE: u8 = u8::MAX;

#[inline]
fn by_hand<L: Log>(running: &mut u8, agent: &mut Agent<L>) -> Status {
    let senses = |sensor: &u8| agent.senses((*sensor).into());
    let action = [0, 3, 6].into_iter().find(senses).map_or(9, |gate| (gate + 1..gate + 3).find(senses).unwrap_or(gate));
    if *running != action && *running != IDLE {
        agent.stop(*running);
    }
    let status = agent.work(action);
    *running = if status.is_running() { action } else { IDLE };
    status
}

pub fn bonsai_tree() -> bonsai::Tree {
    let branch = |index: usize| bonsai::guarded(index, bonsai::work(index));
    let group = |gate: usize| {
        bonsai::guarded(gate, bonsai::reactive_fallback([branch(gate + 1), branch(gate + 2), bonsai::work(gate)]))
    };
    bonsai::Tree::new(bonsai::reactive_fallback([group(0), group(3), group(6), bonsai::work(9)]), ())
}

#[inline]
fn tick_bonsai<L: Log>(tree: &mut bonsai::Tree, agent: &mut Agent<L>) -> bool {
    bonsai::tick(tree, |leaf| match leaf {
        Leaf::Check(index) => agent.senses(index).into(),
        Leaf::Work(index) => agent.work(index.to_le_bytes()[0]),
    })
}

#[derive(Clone, Copy)]
enum Threads {
    One,
    Rayon,
}

fn crowd<L: Log, T: Send + 'static, Answer>(
    title: (&'static str, &'static str),
    (agents, threads): (usize, Threads),
    build: fn() -> T,
    tick: impl Fn(&mut T, &mut Agent<L>) -> Answer + Sync + 'static,
) -> Contestant {
    let members: Vec<(T, Agent<L>)> = (0..).take(agents).map(|seed| (build(), Agent::new(seed))).collect();
    let step = move |(tree, agent): &mut (T, Agent<L>)| {
        agent.sense();
        std::hint::black_box(tick(std::hint::black_box(tree), std::hint::black_box(agent)));
    };
    let frame = move |members: &mut Vec<_>, (): &mut ()| match threads {
        Threads::One => members.iter_mut().for_each(&step),
        Threads::Rayon => members.par_iter_mut().for_each(&step),
    };
    Contestant::new(title, members, (), |(), _| (), frame).ticking(agents)
}

fn pair<L: Log>(workload: &'static str, size: (usize, Threads)) -> [Contestant; 2] {
    [crowd((workload, HAND_WRITTEN), size, || IDLE, by_hand::<L>), crowd((workload, OURS), size, tree::<L>, Tree::tick)]
}

fn with_bonsai<L: Log>(workload: &'static str, size: (usize, Threads)) -> impl Iterator<Item = Contestant> {
    pair::<L>(workload, size).into_iter().chain([crowd((workload, BONSAI), size, bonsai_tree, tick_bonsai::<L>)])
}

/// Small enough for counting instructions.
pub fn small<L: Log>() -> Vec<Contestant> {
    pair::<L>("crowd of 64", (64, Threads::One)).into()
}

/// A smaller crowd still, for comparing leaf calls with the peer's.
pub fn sample<L: Log>() -> impl Iterator<Item = Contestant> {
    with_bonsai::<L>("crowd", (20, Threads::One))
}

pub fn contestants() -> Vec<Contestant> {
    let million =
        |workload, threads| crowd((workload, "bt-core, 1,000,000"), (1_000_000, threads), tree::<Plain>, Tree::tick);
    let on = |workload, threads| with_bonsai::<Plain>(workload, (100_000, threads)).chain([million(workload, threads)]);
    on("crowd, one thread", Threads::One).chain(on("crowd, rayon", Threads::Rayon)).collect()
}
