//! A sequence of sixteen actions, each Running three times and then Success.

use std::marker::PhantomData;

use bhv::Bhv;
use bt_core::prelude::*;

use crate::bonsai::{self, Leaf};
use crate::{BHV, BONSAI, Call, Contestant, HAND_WRITTEN, Log, OURS};

const STEPS: usize = 16;

#[derive(Default)]
pub struct Robot<L> {
    ticks: [u32; STEPS],
    log: PhantomData<L>,
}

impl<L: Log> Robot<L> {
    #[inline]
    fn work(&mut self, index: usize, progress: &mut u8) -> Status {
        L::note(Call::Tick(index));
        self.ticks[index] = self.ticks[index].wrapping_add(1);
        if *progress < 3 {
            *progress += 1;
            return Status::Running;
        }
        *progress = 0;
        Status::Success
    }
}

struct Step<const INDEX: usize>(u8);

impl<L: Log, const INDEX: usize> Action<Robot<L>> for Step<INDEX> {
    fn start(&mut self, _: &mut Robot<L>) {
        self.0 = 0;
    }

    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        robot.work(INDEX, &mut self.0)
    }

    fn halt(&mut self, _: &mut Robot<L>) {}
}

pub fn tree<L: Log>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        sequence {
            action(Step::<0>(0)), action(Step::<1>(0)), action(Step::<2>(0)), action(Step::<3>(0)),
            action(Step::<4>(0)), action(Step::<5>(0)), action(Step::<6>(0)), action(Step::<7>(0)),
            action(Step::<8>(0)), action(Step::<9>(0)), action(Step::<10>(0)), action(Step::<11>(0)),
            action(Step::<12>(0)), action(Step::<13>(0)), action(Step::<14>(0)), action(Step::<15>(0)),
        }
    }
}

#[inline]
fn by_hand<L: Log>((index, progress): &mut (u8, u8), robot: &mut Robot<L>) -> Status {
    while usize::from(*index) < STEPS {
        if robot.work(usize::from(*index), progress).is_running() {
            return Status::Running;
        }
        *index += 1;
    }
    *index = 0;
    Status::Success
}

fn bhv_tree<L: Log>() -> impl Bhv<Context = Robot<L>> {
    let step = |index: usize| -> Box<dyn Bhv<Context = Robot<L>>> {
        let mut progress = 0;
        Box::new(bhv::async_action(move |robot: &mut Robot<L>| {
            if robot.work(index, &mut progress).is_running() { bhv::Status::Running } else { bhv::Status::Success }
        }))
    };
    bhv::Seq::with_nodes((0..STEPS).map(step).collect())
}

pub fn contestants<L: Log>() -> Vec<Contestant> {
    let (robot, no_input) = (Robot::<L>::default, |_: &mut Robot<L>, _| ());
    let bonsai_tree = bonsai::Tree::new(bonsai_bt::Sequence((0..STEPS).map(bonsai::work).collect()), ());
    vec![
        Contestant::new(("mission", HAND_WRITTEN), (0, 0), robot(), no_input, by_hand),
        Contestant::new(("mission", OURS), tree(), robot(), no_input, Tree::tick),
        Contestant::new(("mission", BHV), bhv_tree(), robot(), no_input, Bhv::update),
        Contestant::new(("mission", BONSAI), (bonsai_tree, 0), robot(), no_input, |(tree, progress), robot| {
            bonsai::tick(tree, |(Leaf::Check(index) | Leaf::Work(index))| robot.work(index, progress))
        }),
    ]
}
