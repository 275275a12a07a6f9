//! Nodes that pick one branch, with a choice that changes every few ticks.

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::input::{all_end, script};
use super::robot::{Machine, Robot, Work, race};
use crate::{Contestant, Log};

/// The action that is running, of several that exclude each other.
#[derive(Default)]
struct Current(Option<u8>);

impl Current {
    /// Halts any other first.
    #[inline]
    fn work<L: Log>(&mut self, robot: &mut Robot<L>, action: u8) -> Status {
        self.stop_if(robot, |running| running != action);
        let status = robot.work(action.into());
        self.0 = status.is_running().then_some(action);
        status
    }

    #[inline]
    fn stop_if<L: Log>(&mut self, robot: &mut Robot<L>, has_lost: impl Fn(u8) -> bool) {
        if let Some(running) = self.0.take_if(|running| has_lost(*running)) {
            robot.stop(running.into());
        }
    }
}

#[derive(Default)]
struct Modes(Current);

impl<L: Log> Machine<Robot<L>> for Modes {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let action = if robot.senses(0) {
            self.0.stop_if(robot, |running| running >= 3);
            match robot.level(0) {
                0 => 0,
                1..4 => 1,
                _ => 2,
            }
        } else {
            self.0.stop_if(robot, |running| running < 3);
            if robot.senses(1) { 3 } else { 4 }
        };
        self.0.work(robot, action)
    }
}

fn modes<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        while_do_else {
            condition(|r| r.senses(0)),
            switch(|r| r.level(0)) { 0 => action(Work::<0>), 1..4 => action(Work::<1>), _ => action(Work::<2>) },
            while_do_else { condition(|r| r.senses(1)), action(Work::<3>), action(Work::<4>) },
        }
    };
    let input = script(|frame, tick| {
        (frame.sensors[0], frame.sensors[1]) = (tick % 32 < 16, tick % 8 < 4);
        frame.levels[0] = [0, 1, 4, 2][usize::from(tick / 4 % 4)];
    });
    race::<L, Modes, _>("switch and while_do_else", tree, Robot::calm, input)
}

#[derive(Default)]
struct Latched(Current);

impl<L: Log> Machine<Robot<L>> for Latched {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let action = match self.0.0 {
            _ if robot.senses(0) => 0,
            Some(running @ (1 | 2)) => running,
            _ if robot.senses(1) => 1,
            running if running == Some(3) || robot.senses(2) => 3,
            _ => 4,
        };
        match self.0.work(robot, action) {
            Success if action == 1 => self.0.work(robot, 2),
            status => status,
        }
    }
}

fn latched<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        priority {
            condition(|r| r.senses(0)) => action(Work::<0>),
            #[latch] condition(|r| r.senses(1)) => sequence { action(Work::<1>), action(Work::<2>) },
            #[latch] condition(|r| r.senses(2)) => action(Work::<3>),
            _ => action(Work::<4>),
        }
    };
    let input = script(|frame, tick| match tick % 16 {
        3 => frame.sensors[2] = true,
        7 => frame.sensors[1] = true,
        11 => frame.answers[1] = Success,
        15 => frame.sensors[0] = true,
        _ => {}
    });
    race::<L, Latched, _>("priority, latched", tree, Robot::calm, input)
}

#[derive(Default)]
struct Scored(Current);

impl<L: Log> Machine<Robot<L>> for Scored {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let scores = [robot.gauge(0), robot.gauge(1), robot.gauge(2), robot.gauge(3)];
        let (mut best, mut best_score) = (0, scores[0]);
        for arm in 1..4 {
            let score = scores[usize::from(arm)];
            if score > best_score || best_score.is_nan() {
                (best, best_score) = (arm, score);
            }
        }
        match self.0.0 {
            Some(running) if best_score <= scores[usize::from(running)] + 0.15 => self.0.work(robot, running),
            _ if best_score.is_nan() => {
                self.0.stop_if(robot, |_| true);
                Failure
            }
            _ => self.0.work(robot, best),
        }
    }
}

fn scored<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        utility(margin = 0.15) {
            |r| r.gauge(0) => action(Work::<0>),
            |r| r.gauge(1) => action(Work::<1>),
            |r| r.gauge(2) => action(Work::<2>),
            |r| r.gauge(3) => action(Work::<3>),
        }
    };
    let input = script(|frame, tick| frame.levels[usize::from(tick / 8 % 4)] = 5);
    race::<L, Scored, _>("utility", tree, Robot::calm, input)
}

#[derive(Default)]
struct Drawn {
    running: Option<u8>,
}

impl<L: Log> Machine<Robot<L>> for Drawn {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let action = *self.running.get_or_insert_with(|| match robot.level(0) % 6 {
            0..3 => 0,
            3..5 => 1,
            _ => 2,
        });
        let status = robot.work(action.into());
        if status != Running {
            self.running = None;
        }
        status
    }
}

fn drawn<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        random(|r| r.level(0).into()) { 3 => action(Work::<0>), 2 => action(Work::<1>), 1 => action(Work::<2>) }
    };
    let input = script(|frame, tick| {
        frame.levels[0] = tick / 4 % 6;
        all_end(frame, tick);
    });
    race::<L, Drawn, _>("random", tree, Robot::calm, input)
}

pub fn races<L: Log>() -> Vec<[Contestant; 2]> {
    vec![modes::<L>(), latched::<L>(), scored::<L>(), drawn::<L>()]
}
