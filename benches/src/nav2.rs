//! The shape of Nav2's default tree, with leaves that read their answers from the context.

use std::marker::PhantomData;
use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use crate::{Call, Contestant, HAND_WRITTEN, Log, OURS};

const PLAN: usize = 0;
const FOLLOW: usize = 1;
const SPIN: usize = 2;
const WAIT: usize = 3;
const BACK_UP: usize = 4;
const CLEAR_GLOBAL: usize = 5;
const CLEAR_LOCAL: usize = 6;

#[derive(Clone, Copy)]
pub struct Answers {
    /// Of planning, following, spinning, waiting and backing up.
    pub actions: [Status; 5],
    pub goal_updated: bool,
}

struct Robot<L> {
    now: Duration,
    answers: Answers,
    calls: [u32; 7],
    log: PhantomData<L>,
}

impl<L: Log> Robot<L> {
    #[inline]
    fn count(&mut self, call: Call, index: usize) {
        L::note(call);
        self.calls[index] = self.calls[index].wrapping_add(1);
    }

    #[inline]
    fn clear(&mut self, costmap: usize) {
        self.count(Call::Tick(costmap), costmap);
    }

    #[inline]
    fn work(&mut self, action: usize) -> Status {
        self.count(Call::Tick(action), action);
        self.answers.actions[action]
    }

    #[inline]
    fn stop(&mut self, action: usize) {
        self.count(Call::Halt(action), action);
    }

    #[inline]
    fn goal_updated(&self) -> bool {
        L::note(Call::Check(0));
        self.answers.goal_updated
    }
}

impl<L> Clock for Robot<L> {
    fn now(&self) -> Duration {
        self.now
    }
}

struct Work<const ACTION: usize>;

impl<L: Log, const ACTION: usize> Action<Robot<L>> for Work<ACTION> {
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        robot.work(ACTION)
    }

    fn halt(&mut self, robot: &mut Robot<L>) {
        robot.stop(ACTION);
    }
}

fn tree<L: Log>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        recovery(retries = 6) {
            pipeline_sequence {
                rate(1hz) { recovery(retries = 1) { action(Work::<PLAN>), effect(|r| r.clear(CLEAR_GLOBAL)) } },
                recovery(retries = 1) { action(Work::<FOLLOW>), effect(|r| r.clear(CLEAR_LOCAL)) },
            },
            reactive_fallback {
                condition(|r| r.goal_updated()),
                round_robin {
                    sequence { effect(|r| r.clear(CLEAR_LOCAL)), effect(|r| r.clear(CLEAR_GLOBAL)) },
                    action(Work::<SPIN>),
                    action(Work::<WAIT>),
                    action(Work::<BACK_UP>),
                },
            },
        }
    }
}

/// An action that gets one more try after its costmap is cleared.
#[derive(Default)]
struct Stage {
    running: bool,
    retried: bool,
}

impl Stage {
    #[inline]
    fn tick<L: Log>(&mut self, robot: &mut Robot<L>, action: usize, costmap: usize) -> Status {
        let mut status = robot.work(action);
        if status == Failure && !self.retried {
            self.retried = true;
            robot.clear(costmap);
            status = robot.work(action);
        }
        self.running = status == Running;
        self.retried &= self.running;
        status
    }

    #[inline]
    fn stop<L: Log>(&mut self, robot: &mut Robot<L>, action: usize) {
        if std::mem::take(self).running {
            robot.stop(action);
        }
    }
}

#[derive(Default)]
struct ByHand {
    planner: Stage,
    follower: Stage,
    replan_at: Duration,
    recovering: bool,
    retries: u8,
    /// 0 clears the costmaps; 1 to 3 spin, wait and back up.
    remedy: u8,
}

impl ByHand {
    #[inline]
    fn tick<L: Log>(&mut self, robot: &mut Robot<L>) -> Status {
        loop {
            let resumes = self.recovering;
            if !resumes {
                let status = self.navigate(robot);
                if status != Failure || self.retries == 6 {
                    self.retries = if status == Running { self.retries } else { 0 };
                    return status;
                }
            }
            self.recovering = self.recover(robot, resumes) == Running;
            if self.recovering {
                return Running;
            }
            self.retries += 1;
        }
    }

    #[inline]
    fn navigate<L: Log>(&mut self, robot: &mut Robot<L>) -> Status {
        if !self.follower.running || self.planner.running || robot.now >= self.replan_at {
            match self.planner.tick(robot, PLAN, CLEAR_GLOBAL) {
                Success => self.replan_at = robot.now + Duration::from_secs(1),
                Running if self.follower.running => {}
                status => {
                    self.follower.stop(robot, FOLLOW);
                    return status;
                }
            }
        }
        let status = self.follower.tick(robot, FOLLOW, CLEAR_LOCAL);
        if status != Running {
            self.planner.stop(robot, PLAN);
        }
        status
    }

    /// Never fails, since clearing the costmaps does not.
    #[inline]
    fn recover<L: Log>(&mut self, robot: &mut Robot<L>, resumes: bool) -> Status {
        if robot.goal_updated() {
            if resumes {
                robot.stop(usize::from(std::mem::take(&mut self.remedy)) + 1);
            }
            return Success;
        }
        while self.remedy > 0 {
            let status = robot.work(usize::from(self.remedy) + 1);
            self.remedy = if status == Running { self.remedy } else { (self.remedy + 1) % 4 };
            if status != Failure {
                return status;
            }
        }
        robot.clear(CLEAR_LOCAL);
        robot.clear(CLEAR_GLOBAL);
        self.remedy = 1;
        Success
    }
}

/// Mostly following the path, with replans, failures and every recovery now and then.
pub fn schedule() -> [Answers; 1024] {
    let mut random = fastrand::Rng::with_seed(2);
    let mut pick = |success: u8, failure: u8| match random.u8(..100) {
        roll if roll < success => Success,
        roll if roll < success + failure => Failure,
        _ => Running,
    };
    std::array::from_fn(|_| Answers {
        actions: [pick(40, 5), pick(1, 3), pick(10, 5), pick(10, 5), pick(10, 5)],
        goal_updated: pick(3, 0) == Success,
    })
}

pub fn contestants<L: Log>() -> Vec<Contestant> {
    let schedule = schedule();
    let robot = || Robot::<L> { now: Duration::ZERO, answers: schedule[0], calls: [0; 7], log: PhantomData };
    let input = move |robot: &mut Robot<L>, step: u64| {
        robot.now += Duration::from_millis(50);
        robot.answers = schedule[usize::try_from(step % 1024).unwrap_or_default()];
    };
    vec![
        Contestant::new(("nav2", HAND_WRITTEN), ByHand::default(), robot(), input, ByHand::tick),
        Contestant::new(("nav2", OURS), tree(), robot(), input, Tree::tick),
    ]
}
