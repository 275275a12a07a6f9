//! What changes between the ticks of a workload. It is counted with the tick, so it must be cheap.

use std::time::Duration;

use bt_core::Status::{self, Running, Success};

use super::robot::{LEAVES, Robot};

/// A script starts over after this many ticks.
const PERIOD: usize = 256;

/// What the robot reads in one tick.
#[derive(Clone, Copy)]
pub struct Frame {
    pub sensors: [bool; LEAVES],
    pub answers: [Status; LEAVES],
    pub levels: [u8; LEAVES],
}

/// `write` changes a frame in which no sensor is set and every action runs on. All frames are written in advance, so
/// that every script costs the same few instructions.
pub fn script<L>(write: fn(&mut Frame, u8)) -> impl Fn(&mut Robot<L>, u64) + Clone + use<L> {
    let calm = Frame { sensors: [false; LEAVES], answers: [Running; LEAVES], levels: [0; LEAVES] };
    let mut frames = Box::new([calm; PERIOD]);
    frames.iter_mut().zip(0..=u8::MAX).for_each(|(frame, tick)| write(frame, tick));
    move |robot, tick| {
        let frame = &frames[usize::from(tick.to_le_bytes()[0])];
        (robot.sensors, robot.answers, robot.levels) = (frame.sensors, frame.answers, frame.levels);
    }
}

/// A script whose ticks are 10 ms apart.
pub fn timed_script<L>(write: fn(&mut Frame, u8)) -> impl Fn(&mut Robot<L>, u64) + Clone + use<L> {
    let script = script(write);
    move |robot, tick| {
        robot.now += Duration::from_millis(10);
        script(robot, tick);
    }
}

pub fn unchanging<L>(_: &mut Robot<L>, _: u64) {}

/// Every action succeeds on every fourth tick.
pub fn all_end(frame: &mut Frame, tick: u8) {
    if tick % 4 == 3 {
        frame.answers.fill(Success);
    }
}

/// On every fourth tick, the next of the first `ACTIONS` succeeds.
pub fn end_in_turn<const ACTIONS: u8>(frame: &mut Frame, tick: u8) {
    if tick % 4 == 3 {
        frame.answers[usize::from(tick / 4 % ACTIONS)] = Success;
    }
}
