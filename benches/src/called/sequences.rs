//! Nodes that resume at their running child.

use std::mem::take;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::input::{end_in_turn, script, unchanging};
use super::robot::{Machine, Robot, Work, race};
use crate::{Contestant, Log};

fn nested<L: Log>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        sequence {
            condition(|r| !r.senses(0)),
            retry(2) {
                fallback {
                    finally(|r| r.act(0)) {
                        sequence { action(Work::<0>), invert { fallback { condition(|r| r.senses(1)), action(Work::<1>) } } }
                    },
                    action(Work::<2>),
                }
            },
            force_success { action(Work::<3>) },
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Idle,
    /// The second attempt starts in the next tick.
    Retrying,
    Approaching,
    Probing,
    Detouring,
    Parking,
}

#[derive(Default)]
struct Nested {
    stage: Stage,
    has_failed: bool,
}

impl<L: Log> Machine<Robot<L>> for Nested {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let mut resumes = !matches!(self.stage, Stage::Idle | Stage::Retrying);
        loop {
            self.stage = match self.stage {
                Stage::Idle if robot.senses(0) => return Failure,
                Stage::Idle => {
                    self.has_failed = false;
                    Stage::Approaching
                }
                Stage::Retrying => Stage::Approaching,
                Stage::Approaching => match robot.work(0) {
                    Running => return Running,
                    Success if !robot.senses(1) => Stage::Probing,
                    Success | Failure => {
                        robot.act(0);
                        Stage::Detouring
                    }
                },
                Stage::Probing => {
                    let status = robot.work(1);
                    if status == Running {
                        return Running;
                    }
                    robot.act(0);
                    if status == Failure { Stage::Parking } else { Stage::Detouring }
                }
                Stage::Detouring => match robot.work(2) {
                    Running => return Running,
                    Success => Stage::Parking,
                    Failure if self.has_failed => {
                        self.stage = Stage::Idle;
                        return Failure;
                    }
                    Failure => {
                        self.has_failed = true;
                        if !take(&mut resumes) {
                            self.stage = Stage::Retrying;
                            return Running;
                        }
                        Stage::Approaching
                    }
                },
                Stage::Parking if robot.work(3) == Running => return Running,
                Stage::Parking => {
                    self.stage = Stage::Idle;
                    return Success;
                }
            };
        }
    }
}

#[derive(Default)]
struct Sixteen {
    step: u8,
}

impl<L: Log> Machine<Robot<L>> for Sixteen {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let optional = |status| if status == Running { Running } else { Success };
        let mut starts = false;
        loop {
            let status = match self.step {
                0 => robot.work(0),
                1 => {
                    if starts {
                        robot.act(1);
                    }
                    robot.work(1)
                }
                2 => optional(robot.work(2)),
                3 if starts && robot.senses(3) => Success,
                3 => robot.work(3),
                4 => robot.work(4),
                5 if starts && robot.senses(5) => Failure,
                5 => robot.work(5),
                6 => {
                    let status = robot.work(6);
                    if status != Running {
                        robot.act(6);
                    }
                    status
                }
                7 => optional(robot.work(7)),
                8 if robot.senses(8) => Success,
                8 => robot.work(8),
                9 => robot.work(9),
                10 => {
                    if starts {
                        robot.act(10);
                    }
                    optional(robot.work(10))
                }
                11 if starts && robot.senses(11) => Success,
                11 => robot.work(11),
                12 => {
                    robot.act(12);
                    robot.work(12)
                }
                13 => robot.work(13),
                14 => optional(robot.work(14)),
                _ => robot.work(15),
            };
            match status {
                Running => return Running,
                Success if self.step < 15 => (self.step, starts) = (self.step + 1, true),
                Success | Failure => {
                    self.step = 0;
                    return status;
                }
            }
        }
    }
}

fn sixteen<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        sequence {
            action(Work::<0>),
            action(|r| r.work(1), start = |r| r.act(1), halt = |r| r.stop(1)),
            force_success { action(Work::<2>) },
            fallback { condition(|r| r.senses(3)), action(Work::<3>) },
            action(Work::<4>),
            sequence { condition(|r| !r.senses(5)), action(Work::<5>) },
            finally(|r| r.act(6)) { action(Work::<6>) },
            force_success { action(Work::<7>) },
            action(|r| if r.senses(8) { Success } else { r.work(8) }, halt = |r| r.stop(8)),
            action(Work::<9>),
            force_success { action(|r| r.work(10), start = |r| r.act(10), halt = |r| r.stop(10)) },
            fallback { condition(|r| r.senses(11)), action(Work::<11>) },
            action(|r| { r.act(12); r.work(12) }, halt = |r| r.stop(12)),
            action(Work::<13>),
            force_success { action(Work::<14>) },
            action(Work::<15>),
        }
    };
    race::<L, Sixteen, _>("sixteen different steps", tree, Robot::calm, script(end_in_turn::<16>))
}

#[derive(Default)]
struct Yielding {
    /// The action, or 3 for any of the last three.
    step: u8,
    /// Among the last three. It outlasts a failure.
    place: u8,
    is_running: bool,
}

impl<L: Log> Machine<Robot<L>> for Yielding {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let mut resumes = take(&mut self.is_running);
        loop {
            let status = robot.work(usize::from(if self.step == 3 { 3 + self.place } else { self.step }));
            match (self.step, status) {
                (_, Running) => {
                    self.is_running = true;
                    return Running;
                }
                (0, Success) | (1, Failure) => self.step += 1,
                (1, Success) => self.step = 3,
                // The fallback has taken several ticks, even if this action has not.
                (2, Success) => (self.step, resumes) = (3, true),
                (_, Failure) => {
                    self.step = 0;
                    return Failure;
                }
                (_, Success) if self.place < 2 => self.place += 1,
                (_, Success) => {
                    (self.step, self.place) = (0, 0);
                    return Success;
                }
            }
            if !take(&mut resumes) {
                return Running;
            }
        }
    }
}

fn yielding<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        yielding_sequence {
            action(Work::<0>),
            yielding_fallback { action(Work::<1>), action(Work::<2>) },
            resuming_sequence { action(Work::<3>), action(Work::<4>), action(Work::<5>) },
        }
    };
    let input = script(|frame, tick| {
        if tick % 2 == 1 {
            frame.answers.fill(Success);
            frame.answers[1] = Failure;
        }
    });
    race::<L, Yielding, _>("yielding sequences", tree, Robot::calm, input)
}

fn branching<L: Log>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        sequence {
            run_once { force_success { action(Work::<5>) } },
            if_then_else { condition(|r| r.senses(0)), action(Work::<4>), action(Work::<0>) },
            try_catch { action(Work::<1>), action(Work::<2>), action(Work::<3>) },
            effect(|r| r.act(0)),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Branching {
    #[default]
    SettingUp,
    Idle,
    Then,
    Else,
    FirstTry,
    SecondTry,
    Catching,
}

impl<L: Log> Machine<Robot<L>> for Branching {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if *self == Self::SettingUp && robot.work(5) == Running {
            return Running;
        }
        if matches!(self, Self::SettingUp | Self::Idle) {
            *self = if robot.senses(0) { Self::Then } else { Self::Else };
        }
        if matches!(self, Self::Then | Self::Else) {
            match robot.work(if *self == Self::Then { 4 } else { 0 }) {
                Running => return Running,
                Success => *self = Self::FirstTry,
                Failure => {
                    *self = Self::Idle;
                    return Failure;
                }
            }
        }
        if *self == Self::FirstTry {
            match robot.work(1) {
                Running => return Running,
                Success => *self = Self::SecondTry,
                Failure => *self = Self::Catching,
            }
        }
        if *self == Self::SecondTry {
            match robot.work(2) {
                Running => return Running,
                Failure => *self = Self::Catching,
                Success => {
                    robot.act(0);
                    *self = Self::Idle;
                    return Success;
                }
            }
        }
        if robot.work(3) == Running {
            return Running;
        }
        *self = Self::Idle;
        Failure
    }
}

pub fn races<L: Log>() -> Vec<[Contestant; 2]> {
    let innermost = script(|frame, _| frame.answers[0] = Success);
    let caught = script(|frame, tick| {
        end_in_turn::<4>(frame, tick);
        frame.answers[5] = Success;
        if tick % 32 == 11 {
            frame.answers[2] = Failure;
        }
    });
    vec![
        race::<L, Nested, _>("four levels", nested(), Robot::calm, innermost),
        race::<L, Nested, _>("four levels, ending", nested(), Robot::calm, script(end_in_turn::<4>)),
        race::<L, Nested, _>("four levels, quick", nested(), Robot::quick, unchanging),
        sixteen::<L>(),
        yielding::<L>(),
        race::<L, Branching, _>("branch and catch", branching(), Robot::calm, caught),
        race::<L, Branching, _>("branch and catch, quick", branching(), Robot::quick, unchanging),
    ]
}
