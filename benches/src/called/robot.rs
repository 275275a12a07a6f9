//! The context and the leaves that these workloads share.

use std::marker::PhantomData;
use std::time::Duration;

use bt_core::prelude::*;

use crate::{Call, Contestant, HAND_WRITTEN, Log, OURS};

const LEAVES: usize = 16;

pub struct Robot<L> {
    pub now: Duration,
    pub sensors: [bool; LEAVES],
    pub answers: [Status; LEAVES],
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
            calls: [0; LEAVES],
            log: PhantomData,
        }
    }

    /// Draws every sensor and answer anew, mostly such that a run goes on.
    pub fn shuffle(&mut self, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        self.now += Duration::from_millis(random.u64(..400));
        self.sensors[random.usize(..LEAVES)] = random.bool();
        self.answers.fill_with(|| match random.u8(..10) {
            0 | 1 => Status::Success,
            2 => Status::Failure,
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
pub trait Machine<C>: Default + 'static {
    fn tick(&mut self, context: &mut C) -> Status;
}

/// The machine and then the tree. Where leaf calls are compared, random input takes the place of `input`, and
/// reaches the paths that the workload stays off.
pub fn race<L: Log, M: Machine<C>, C: AsMut<Robot<L>> + 'static>(
    workload: &'static str,
    tree: impl Tree<C> + 'static,
    context: impl Fn() -> C,
    input: impl Fn(&mut Robot<L>, u64) + Copy + 'static,
) -> [Contestant; 2] {
    #[inline(never)]
    fn call_machine<C>(machine: &mut impl Machine<C>, context: &mut C) -> Status {
        machine.tick(context)
    }

    let input = move |context: &mut C, step: u64| {
        if L::IS_RECORDED && step >= 1000 { context.as_mut().shuffle(step) } else { input(context.as_mut(), step) }
    };
    [
        Contestant::new((workload, HAND_WRITTEN), M::default(), context(), input, call_machine),
        Contestant::new((workload, OURS), tree, context(), input, crate::through_a_call),
    ]
}
