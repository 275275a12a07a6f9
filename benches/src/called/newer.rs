//! The workloads with `restart_on` or `priority(fall_through)`, which older commits cannot build.

use bt_core::Status::{Failure, Running};
use bt_core::prelude::*;

use super::input::script;
use super::robot::{Machine, Robot, Work, race};
use crate::{Contestant, Log};

/// The goal and the tool of the run. A new goal drops what was suspended, and each end resets `run_once`.
#[derive(Default)]
struct Values(Option<(u8, u8)>);

impl<L: Log> Machine<Robot<L>> for Values {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let goal = robot.level(0);
        let tool = match self.0 {
            Some((old, tool)) if old == goal => tool,
            run => {
                if let Some((_, tool)) = run {
                    robot.stop(tool.into());
                }
                let tool = robot.level(1);
                self.0 = Some((goal, tool));
                tool
            }
        };
        let status = robot.work(tool.into());
        if status != Running {
            self.0 = None;
        }
        status
    }
}

fn values<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        #[allow(all)]
        restart_on(|r| r.level(0)) { with(tool: u8 = |r| r.level(1)) { reset_after { resumable { run_once {
            action(|r| r.work((*tool).into()), halt = |r| r.stop((*tool).into()))
        } } } } }
    };
    let input = script(|frame, tick| {
        frame.levels[0] = tick / 16;
        frame.answers[0] = if tick % 16 == 7 { Status::Success } else { Running };
    });
    race::<L, Values, _>("chain of values", tree, Robot::calm, input)
}

#[derive(Default)]
struct FallThrough {
    running: Option<u8>,
    /// The arms that have failed, and whose guard has been true ever since.
    spent: [bool; 3],
}

impl<L: Log> Machine<Robot<L>> for FallThrough {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let mut arm = 0;
        let status = loop {
            while let Some(spent) = self.spent.get_mut(usize::from(arm)) {
                if !robot.senses(arm.into()) {
                    *spent = false;
                } else if !*spent {
                    break;
                }
                arm += 1;
            }
            if let Some(other) = self.running.replace(arm).filter(|&other| other != arm) {
                robot.stop(other.into());
            }
            match robot.work(arm.into()) {
                Running => return Running,
                Failure if arm < 3 => (self.spent[usize::from(arm)], self.running) = (true, None),
                status => break status,
            }
            arm += 1;
        };
        *self = Self::default();
        status
    }
}

fn fall_through<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        priority(fall_through = true) {
            condition(|r| r.senses(0)) => action(Work::<0>),
            condition(|r| r.senses(1)) => action(Work::<1>),
            condition(|r| r.senses(2)) => action(Work::<2>),
            _ => action(Work::<3>),
        }
    };
    let input = script(|frame, tick| {
        frame.sensors[..3].fill(tick % 16 < 15);
        if tick % 4 == 3 && tick % 16 < 12 {
            frame.answers[usize::from(tick % 16 / 4)] = Failure;
        }
    });
    race::<L, FallThrough, _>("priority, falling through", tree, Robot::calm, input)
}

pub fn races<L: Log>() -> Vec<[Contestant; 2]> {
    vec![values::<L>(), fall_through::<L>()]
}
