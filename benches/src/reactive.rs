//! Steady and churn: eight guarded actions and a default one, under a reactive fallback.

use std::marker::PhantomData;

use bhv::Bhv;
use bt_core::prelude::*;

use crate::bonsai::{self, Leaf};
use crate::{BHV, BONSAI, Call, Contestant, HAND_WRITTEN, Log, OURS, through_a_call};

const BRANCHES: usize = 8;

#[derive(Default)]
pub struct Robot<L> {
    sensors: [f32; BRANCHES],
    ticks: [u32; BRANCHES + 1],
    halts: [u32; BRANCHES + 1],
    log: PhantomData<L>,
}

impl<L: Log> Robot<L> {
    #[inline]
    fn senses(&self, index: usize) -> bool {
        L::note(Call::Check(index));
        self.sensors[index] > 0.5
    }

    #[inline]
    fn work(&mut self, index: usize) -> Status {
        L::note(Call::Tick(index));
        self.ticks[index] = self.ticks[index].wrapping_add(1);
        Status::Running
    }

    #[inline]
    fn stop(&mut self, index: usize) {
        L::note(Call::Halt(index));
        self.halts[index] = self.halts[index].wrapping_add(1);
    }
}

struct Work<const INDEX: usize>;

impl<L: Log, const INDEX: usize> Action<Robot<L>> for Work<INDEX> {
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        robot.work(INDEX)
    }

    fn halt(&mut self, robot: &mut Robot<L>) {
        robot.stop(INDEX);
    }
}

/// Each `COPY` is a type of its own. It then has one caller, as a tree in a program has, and LLVM
/// inlines it there as it does the hand-written loop.
pub fn tree<L: Log, const COPY: u8>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        reactive_fallback {
            reactive_sequence { condition(|r| r.senses(0)), action(Work::<0>) },
            reactive_sequence { condition(|r| r.senses(1)), action(Work::<1>) },
            reactive_sequence { condition(|r| r.senses(2)), action(Work::<2>) },
            reactive_sequence { condition(|r| r.senses(3)), action(Work::<3>) },
            reactive_sequence { condition(|r| r.senses(4)), action(Work::<4>) },
            reactive_sequence { condition(|r| r.senses(5)), action(Work::<5>) },
            reactive_sequence { condition(|r| r.senses(6)), action(Work::<6>) },
            reactive_sequence { condition(|r| r.senses(7)), action(Work::<7>) },
            action(Work::<8>),
        }
    }
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "there are nine branches")]
fn by_hand<L: Log>(running: &mut u8, robot: &mut Robot<L>) -> Status {
    let chosen = (0..BRANCHES).find(|&index| robot.senses(index)).unwrap_or(BRANCHES);
    let status = robot.work(chosen);
    if usize::from(*running) != chosen {
        if usize::from(*running) <= BRANCHES {
            robot.stop(usize::from(*running));
        }
        *running = chosen as u8;
    }
    status
}

/// bhv has no reactive node. Its actions report Success here, which makes it start over each tick.
pub fn bhv_tree<L: Log>() -> impl Bhv<Context = Robot<L>> {
    let work = |index: usize| bhv::action(move |robot: &mut Robot<L>| _ = robot.work(index));
    let branch = |index: usize| -> Box<dyn Bhv<Context = Robot<L>>> {
        if index == BRANCHES {
            return Box::new(work(index));
        }
        Box::new(bhv::seq![bhv::cond(move |robot: &Robot<L>| robot.senses(index)), work(index)])
    };
    bhv::Sel::with_nodes((0..=BRANCHES).map(branch).collect())
}

pub fn bonsai_tree() -> bonsai::Tree {
    let branches = (0..BRANCHES).map(|index| bonsai::guarded(index, bonsai::work(index)));
    bonsai::Tree::new(bonsai::reactive_fallback(branches.chain([bonsai::work(BRANCHES)])), ())
}

fn contestants<L: Log, const COPY: u8>(
    workload: &'static str,
    input: impl Fn(&mut Robot<L>, u64) + Copy + 'static,
) -> Vec<Contestant> {
    vec![
        Contestant::new((workload, HAND_WRITTEN), u8::MAX, Robot::default(), input, by_hand),
        Contestant::new((workload, OURS), tree::<L, COPY>(), Robot::default(), input, Tree::tick),
        Contestant::new((workload, BHV), bhv_tree(), Robot::default(), input, Bhv::update),
        Contestant::new((workload, BONSAI), bonsai_tree(), Robot::default(), input, |tree, robot| {
            bonsai::tick(tree, |leaf| match leaf {
                Leaf::Check(index) => robot.senses(index).into(),
                Leaf::Work(index) => robot.work(index),
            })
        }),
    ]
}

/// No sensor is ever set.
pub fn steady<L: Log>() -> Vec<Contestant> {
    #[inline(never)]
    fn call_by_hand<L: Log>(running: &mut u8, robot: &mut Robot<L>) -> Status {
        by_hand(running, robot)
    }

    let mut all = contestants::<L, 0>("steady", |_, _| ());
    let (hand, ours) = (("steady", "hand-written, through a call"), ("steady", "bt-core, through a call"));
    all.insert(2, Contestant::new(hand, u8::MAX, Robot::<L>::default(), |_, _| (), call_by_hand));
    all.insert(3, Contestant::new(ours, tree::<L, 1>(), Robot::default(), |_, _| (), through_a_call));
    all
}

/// Every fourth tick, the next sensor is the set one.
pub fn churn<L: Log>() -> Vec<Contestant> {
    contestants::<L, 2>("churn", |robot, step| {
        if step % 4 == 0 {
            let set = usize::from((step / 4).to_le_bytes()[0]) % BRANCHES;
            robot.sensors[(set + BRANCHES - 1) % BRANCHES] = 0.0;
            robot.sensors[set] = 1.0;
        }
    })
}
