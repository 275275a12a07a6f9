//! What a tick costs with each feature that has no hand-written twin. Only instructions are counted.

use bt_core::observe::Monitor;
use bt_core::prelude::*;
use bt_core::{Children, Control, DynTree};

use crate::called::robot::Work;
use crate::{Contestant, Plain, through_a_call};

type Robot = crate::called::robot::Robot<Plain>;

/// The `COPY` keeps the callers apart, as in `reactive::tree`.
fn guarded<const COPY: u8>() -> impl Tree<Robot> {
    tree! {
        context = Robot;
        reactive_fallback {
            reactive_sequence { condition(|r| r.senses(0)), action(Work::<0>) },
            action(Work::<1>),
        }
    }
}

tree! {
    struct Named(alarm: usize);
    context = Robot;
    reactive_fallback {
        reactive_sequence { condition(|r| r.senses(alarm)), action(|r| r.work(alarm), halt = |r| r.stop(alarm)) },
        action(|r| r.work(1), halt = |r| r.stop(1)),
    }
}

struct FirstThatWorks;

impl Control<Robot> for FirstThatWorks {
    fn tick(&mut self, children: &mut impl Children<Robot>) -> Status {
        let mut answers = (0..children.len()).map(|child| children.tick(child));
        answers.find(|answer| *answer != Status::Failure).unwrap_or(Status::Failure)
    }
}

fn row<T: 'static>(name: &'static str, tree: T, step: impl Fn(&mut T, &mut Robot) -> Status + 'static) -> Contestant {
    Contestant::new(("an alarm and an action", name), tree, Robot::sensing(&[]), |_, _| (), step)
}

pub fn contestants() -> Vec<Contestant> {
    let boxed: Box<dyn DynTree<Robot>> = Box::new(guarded::<1>());
    let custom = tree! {
        context = Robot;
        control(FirstThatWorks) {
            reactive_sequence { condition(|r| r.senses(0)), action(Work::<0>) },
            action(Work::<1>),
        }
    };
    let observed = guarded::<2>();
    let monitor = Monitor::new(&observed);
    vec![
        row("plain", guarded::<0>(), through_a_call),
        row("named, with a parameter", Named::new(0), through_a_call),
        row("boxed", boxed, through_a_call),
        row("under a custom control", custom, through_a_call),
        row("with a `Monitor`", (observed, monitor), |(tree, monitor), robot| tree.tick_observed(robot, monitor)),
        row("started and halted", guarded::<3>(), |tree, robot| {
            let status = tree.tick(robot);
            tree.halt(robot);
            status
        }),
    ]
}
