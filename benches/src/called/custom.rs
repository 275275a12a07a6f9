//! Trees around the user's own types: a control, an action that is made at each start, a future and a named tree.

use std::marker::PhantomData;
use std::mem::take;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_core::{Children, Control};

use super::input::{all_end, script, unchanging};
use super::robot::{Machine, Robot, Work, race};
use crate::{Call, Contestant, Log};

/// Runs the child that a level names.
struct Pick;

impl<L: Log> Control<Robot<L>> for Pick {
    #[inline]
    fn tick(&mut self, children: &mut impl Children<Robot<L>>) -> Status {
        let child = children.context().level(0) % 4;
        children.tick(child.into())
    }
}

#[derive(Default)]
struct Picked {
    running: Option<u8>,
}

impl<L: Log> Machine<Robot<L>> for Picked {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let action = robot.level(0) % 4;
        let status = robot.work(action.into());
        if let Some(other) = self.running.filter(|&other| other != action) {
            robot.stop(other.into());
        }
        self.running = status.is_running().then_some(action);
        status
    }
}

fn picked<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        control(Pick) { action(Work::<0>), action(Work::<1>), action(Work::<2>), action(Work::<3>) }
    };
    race::<L, Picked, _>("custom control", tree, Robot::calm, script(|frame, tick| frame.levels[0] = tick / 8 % 4))
}

struct UseTool(u8);

impl<L: Log> Action<Robot<L>> for UseTool {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        robot.work(self.0.into())
    }

    #[inline]
    fn halt(&mut self, robot: &mut Robot<L>) {
        robot.stop(self.0.into());
    }
}

#[derive(Default)]
struct Made {
    tool: Option<u8>,
}

impl<L: Log> Machine<Robot<L>> for Made {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if robot.senses(0) {
            if let Some(tool) = self.tool.take() {
                robot.stop(tool.into());
            }
            return Failure;
        }
        let tool = *self.tool.get_or_insert_with(|| robot.level(0));
        let status = robot.work(tool.into());
        if status != Running {
            self.tool = None;
            robot.act(tool.into());
        }
        status
    }
}

fn made<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        reactive_sequence {
            condition(|r| !r.senses(0)),
            action(make = |r| UseTool(r.level(0)), done = |r, tool: UseTool| r.act(tool.0.into())),
        }
    };
    race::<L, Made, _>("made action", tree, Robot::calm, script(all_end))
}

/// Is pending this many times.
struct Countdown<L>(u8, PhantomData<fn() -> L>);

impl<L: Log> Countdown<L> {
    #[inline]
    fn new(robot: &Robot<L>) -> Self {
        Self(robot.level(0), PhantomData)
    }
}

impl<L: Log> Future for Countdown<L> {
    type Output = ();

    #[inline(never)]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        L::note(Call::Tick(self.0.into()));
        if self.0 == 0 {
            return Poll::Ready(());
        }
        self.0 -= 1;
        context.waker().wake_by_ref();
        Poll::Pending
    }
}

#[derive(Default)]
struct Polled<L>(Option<Countdown<L>>);

impl<L: Log> Machine<Robot<L>> for Polled<L> {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if robot.senses(0) {
            if self.0.take().is_some() {
                robot.stop(0);
            }
            return Failure;
        }
        let future = self.0.get_or_insert_with(|| Countdown::new(robot));
        if Pin::new(future).poll(&mut Context::from_waker(Waker::noop())).is_pending() {
            return Running;
        }
        self.0 = None;
        robot.act(0);
        Success
    }
}

fn polled<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        reactive_sequence {
            condition(|r| !r.senses(0)),
            future(|r| Countdown::new(r), halt = |r| r.stop(0), done = |r, ()| r.act(0)),
        }
    };
    let robot = || {
        let mut robot = Robot::calm();
        robot.levels[0] = 7;
        robot
    };
    race::<L, Polled<L>, _>("future", tree, robot, unchanging)
}

const TOOL: usize = 2;

tree! {
    struct Fetch<L: Log>(tool: usize);
    context = Robot<L>;
    reactive_sequence {
        condition(|r| !r.senses(tool)),
        sequence { action(|r| r.work(tool), halt = |r| r.stop(tool)), action(|r| r.work(tool + 1), halt = |r| r.stop(tool + 1)) },
    }
}

struct Fetching {
    tool: usize,
    is_running: bool,
    step: u8,
}

impl Default for Fetching {
    fn default() -> Self {
        Self { tool: TOOL, is_running: false, step: 0 }
    }
}

impl<L: Log> Machine<Robot<L>> for Fetching {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if robot.senses(self.tool) {
            if take(&mut self.is_running) {
                robot.stop(self.tool + usize::from(take(&mut self.step)));
            }
            return Failure;
        }
        let mut status = robot.work(self.tool + usize::from(self.step));
        if status == Success && self.step == 0 {
            self.step = 1;
            status = robot.work(self.tool + 1);
        }
        self.is_running = status == Running;
        if !self.is_running {
            self.step = 0;
        }
        status
    }
}

fn named<L: Log>() -> [Contestant; 2] {
    let input = script(|frame, tick| {
        if tick % 4 == 3 {
            frame.answers[TOOL + usize::from(tick / 4 % 2)] = Success;
        }
    });
    race::<L, Fetching, _>("named tree", Fetch::<L>::new(TOOL), Robot::calm, input)
}

pub fn races<L: Log>() -> Vec<[Contestant; 2]> {
    vec![picked::<L>(), made::<L>(), polled::<L>(), named::<L>()]
}
