use std::time::Duration;

use bt_core::prelude::*;

use crate::robot::{Point, Robot};

pub struct Fields {
    pub robot: Robot,
    pub goal: Point,
    pub path: Option<Vec<Point>>,
    pub errors: [Option<u16>; 2],
}

impl Clock for Fields {
    fn now(&self) -> Duration {
        self.robot.now
    }
}

pub fn navigate() -> impl Tree<Fields> {
    tree! {
        context = Fields;
        recovery(retries = 6) {
            pipeline_sequence {
                rate(1hz) {
                    recovery(retries = 1) {
                        action(|f| f.robot.plan(f.goal, &mut f.path, &mut f.errors[0]), halt = |f| f.robot.note(9)),
                        effect(|f| f.robot.note(0)),
                    }
                },
                recovery(retries = 1) {
                    action(
                        |f| f.path.as_ref().map_or(Status::Failure, |path| f.robot.follow(path, &mut f.errors[1])),
                        halt = |f| f.robot.note(9),
                    ),
                    effect(|f| f.robot.note(1)),
                },
            },
            reactive_fallback {
                condition(|f| f.robot.answers.goal_updated),
                round_robin {
                    sequence { effect(|f| f.robot.note(1)), effect(|f| f.robot.note(0)) },
                    action(|f| f.robot.recover(2), halt = |f| f.robot.note(9)),
                    action(|f| f.robot.recover(3), halt = |f| f.robot.note(9)),
                    action(|f| f.robot.recover(4), halt = |f| f.robot.note(9)),
                },
            },
        }
    }
}
