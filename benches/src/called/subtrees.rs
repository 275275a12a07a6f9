//! A guarded action, reached through subtrees in several ways.

use bt_core::Status::{Failure, Running};
use bt_core::prelude::*;

use super::input::{script, unchanging};
use super::robot::{Machine, Robot, Work, race};
use crate::{Contestant, Log};

fn guarded<L: Log>() -> impl Tree<Robot<L>> {
    tree! { context = Robot<L>; reactive_sequence { condition(|r| r.senses(0)), action(Work::<0>) } }
}

#[derive(Default)]
struct Guarded {
    running: bool,
}

impl<L: Log> Machine<Robot<L>> for Guarded {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let status = if robot.senses(0) {
            robot.work(0)
        } else {
            if self.running {
                robot.stop(0);
            }
            Failure
        };
        self.running = status == Running;
        status
    }
}

pub fn nested<L: Log>() -> [Contestant; 2] {
    let inner = tree! { context = Robot<L>; subtree(guarded()) };
    let middle = tree! { context = Robot<L>; subtree(inner) };
    let tree = tree! { context = Robot<L>; subtree(middle) };
    race::<L, Guarded, _>("three subtrees", tree, || Robot::sensing(&[0]), |_, _| ())
}

/// A context that holds another, after something else.
#[repr(C)]
struct Around<Part>(u64, Part);

type Site<L> = Around<Around<Around<Robot<L>>>>;

impl<L> AsMut<Robot<L>> for Site<L> {
    #[inline]
    fn as_mut(&mut self) -> &mut Robot<L> {
        &mut self.1.1.1
    }
}

impl<L: Log> Machine<Site<L>> for Guarded {
    #[inline]
    fn tick(&mut self, site: &mut Site<L>) -> Status {
        self.tick(&mut site.1.1.1)
    }
}

pub fn projected<L: Log>() -> [Contestant; 2] {
    let inner = tree! { context = Around<Robot<L>>; subtree(guarded(), context = |c| &mut c.1) };
    let middle = tree! { context = Around<Around<Robot<L>>>; subtree(inner, context = |c| &mut c.1) };
    let tree = tree! { context = Site<L>; subtree(middle, context = |c| &mut c.1) };
    let site = || Around(0, Around(0, Around(0, Robot::sensing(&[0]))));
    race::<L, Guarded, _>("three projections", tree, site, |_, _| ())
}

/// Three alarms, each with an action, and an action for when none is set.
#[derive(Default)]
struct Layered {
    /// From 1, and 0 for none.
    running: u8,
}

impl<L: Log> Machine<Robot<L>> for Layered {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let was_running = usize::from(self.running);
        for (layer, number) in (0..4).zip(1..) {
            if layer == 3 || robot.senses(layer) {
                let status = robot.work(layer);
                if status != Failure {
                    if layer < 3 && was_running > layer + 1 {
                        robot.stop(was_running - 1);
                    }
                    self.running = if status == Running { number } else { 0 };
                    return status;
                }
            } else if was_running == layer + 1 {
                robot.stop(layer);
            }
        }
        self.running = 0;
        Failure
    }
}

/// Each subtree has an alarm of its own, which is asked on the way down.
fn layers<L: Log>() -> impl Tree<Robot<L>> {
    fn layer<L: Log, const ALARM: usize>(inner: impl Tree<Robot<L>>) -> impl Tree<Robot<L>> {
        let alarm =
            tree! { context = Robot<L>; reactive_sequence { condition(|r| r.senses(ALARM)), action(Work::<ALARM>) } };
        tree! { context = Robot<L>; reactive_fallback { subtree(alarm), subtree(inner) } }
    }

    layer::<L, 0>(layer::<L, 1>(layer::<L, 2>(tree! { context = Robot<L>; action(Work::<3>) })))
}

pub fn layered<L: Log>() -> [Contestant; 2] {
    race::<L, Layered, _>("layers of subtrees", layers(), Robot::calm, unchanging)
}

pub fn changing<L: Log>() -> [Contestant; 2] {
    let input = script(|frame, tick| frame.sensors[usize::from(tick / 4 % 4)] = true);
    race::<L, Layered, _>("layers of subtrees, changing", layers(), Robot::calm, input)
}
