//! The context and the leaves that these workloads share.

use std::hint::black_box;
use std::marker::PhantomData;
use std::time::Duration;

use bt_core::prelude::*;

use crate::{Call, Contestant, HAND_WRITTEN, Log, OURS};

pub const LEAVES: usize = 16;
/// The highest level, at which a gauge reads NaN.
const BROKEN: u8 = 11;
/// Where leaf calls are compared, the input is random from this step on.
const RANDOM_FROM: u64 = 1000;

pub struct Robot<L> {
    pub now: Duration,
    pub sensors: [bool; LEAVES],
    pub answers: [Status; LEAVES],
    pub levels: [u8; LEAVES],
    calls: [u32; LEAVES],
    log: PhantomData<L>,
}

impl<L: Log> Robot<L> {
    /// These sensors are set, and every action runs on.
    pub fn sensing(set: &[usize]) -> Self {
        Self {
            now: Duration::ZERO,
            sensors: std::array::from_fn(|index| set.contains(&index)),
            answers: [Status::Running; LEAVES],
            levels: [0; LEAVES],
            calls: [0; LEAVES],
            log: PhantomData,
        }
    }

    /// No sensor is set, and every action runs on.
    pub fn calm() -> Self {
        Self::sensing(&[])
    }

    /// No sensor is set, and every action succeeds at once.
    pub fn quick() -> Self {
        Self { answers: [Status::Success; LEAVES], ..Self::calm() }
    }

    /// Draws a sensor, a level and every answer anew. The odds change now and then, since a timeout takes a long run, and
    /// the end of a long sequence takes many successes without an alarm.
    pub fn shuffle(&mut self, step: u64) {
        let (mut odds, mut random) = (fastrand::Rng::with_seed(!(step / 128)), fastrand::Rng::with_seed(step));
        let (successes, failures) = [(20, 10), (4, 2), (60, 2), (10, 50), (45, 45)][odds.usize(..5)];
        let (alarms, pace) = ([0, 10, 50, 90][odds.usize(..4)], [4, 40][odds.usize(..2)]);
        // Whole tens of milliseconds, so that a tick often falls on a deadline.
        self.now += Duration::from_millis(10 * random.u64(..pace));
        for _ in 0..odds.u8(1..5) {
            self.sensors[random.usize(..LEAVES)] = random.u8(..100) < alarms;
            self.levels[random.usize(..LEAVES)] = random.u8(..=BROKEN);
        }
        self.answers.fill_with(|| match random.u8(..100) {
            draw if draw < successes => Status::Success,
            draw if draw < successes + failures => Status::Failure,
            _ => Status::Running,
        });
    }

    #[inline(never)]
    pub fn senses(&self, index: usize) -> bool {
        L::note(Call::Check(index));
        self.sensors[index]
    }

    #[inline(never)]
    pub fn work(&mut self, index: usize) -> Status {
        L::note(Call::Tick(index));
        self.calls[index] = self.calls[index].wrapping_add(1);
        self.answers[index]
    }

    #[inline(never)]
    pub fn stop(&mut self, index: usize) {
        L::note(Call::Halt(index));
        self.calls[index] = 0;
    }

    /// Work that ends at once.
    #[inline(never)]
    pub fn act(&mut self, index: usize) {
        L::note(Call::Effect(index));
        self.calls[index] = 1;
    }

    /// Less than `LEAVES`, so it can name an action.
    #[inline(never)]
    pub fn level(&self, index: usize) -> u8 {
        L::note(Call::Read(index));
        self.levels[index]
    }

    /// From 0 to 1, or NaN.
    #[inline(never)]
    pub fn gauge(&self, index: usize) -> f32 {
        L::note(Call::Read(index));
        if self.levels[index] == BROKEN { f32::NAN } else { f32::from(self.levels[index]) / 10.0 }
    }

    /// The action for each stop of a route of three.
    #[inline(never)]
    pub fn route(&self, stop: usize) -> Option<u8> {
        L::note(Call::Read(stop));
        self.levels[..3].get(stop).copied()
    }
}

impl<L> Clock for Robot<L> {
    #[inline]
    fn now(&self) -> Duration {
        self.now
    }
}

impl<L> AsMut<Self> for Robot<L> {
    #[inline]
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

pub struct Work<const INDEX: usize>;

impl<L: Log, const INDEX: usize> Action<Robot<L>> for Work<INDEX> {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        robot.work(INDEX)
    }

    #[inline]
    fn halt(&mut self, robot: &mut Robot<L>) {
        robot.stop(INDEX);
    }
}

/// A hand-written twin.
pub trait Machine<C>: 'static {
    fn tick(&mut self, context: &mut C) -> Status;
}

/// Lets one driver tick trees and twins alike.
struct Ours<T>(T);

impl<C, T: Tree<C> + 'static> Machine<C> for Ours<T> {
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "this would otherwise be the only caller of `Tree::tick`")]
    fn tick(&mut self, context: &mut C) -> Status {
        Tree::tick(&mut self.0, context)
    }
}

/// Ticks from two places, as real programs do. LLVM would inline a function of any size into its only caller.
fn drive<L: Log, C: AsMut<Robot<L>> + 'static>(
    title: (&'static str, &'static str),
    mut machine: impl Machine<C>,
    mut context: C,
    input: impl Fn(&mut Robot<L>, u64) + 'static,
) -> Contestant {
    let mut done = 0;
    Contestant::running(title, move |steps| {
        // A closure would be the one caller again.
        macro_rules! step {
            ($step:expr) => {
                if L::IS_RECORDED && $step >= RANDOM_FROM {
                    context.as_mut().shuffle($step);
                } else {
                    input(context.as_mut(), $step);
                }
                L::note(Call::Answer(black_box(black_box(&mut machine).tick(black_box(&mut context)))));
            };
        }
        if steps > 0 {
            step!(done);
        }
        for step in done + 1..done + steps {
            step!(step);
        }
        done += steps;
    })
}

/// The machine and then the tree. Where leaf calls are compared, random input takes the place of `input`, and
/// reaches the paths that the workload stays off.
pub fn race<L: Log, M: Machine<C> + Default, C: AsMut<Robot<L>> + 'static>(
    workload: &'static str,
    tree: impl Tree<C> + 'static,
    context: impl Fn() -> C,
    input: impl Fn(&mut Robot<L>, u64) + Clone + 'static,
) -> [Contestant; 2] {
    [
        drive((workload, HAND_WRITTEN), M::default(), context(), input.clone()),
        drive((workload, OURS), Ours(tree), context(), input),
    ]
}
