//! Two branches share a motor. A reactive node starts the new one and then halts the old one, whose
//! stop command lands last. `priority` halts first. With `#[uses]`, the first tree compiles only by an `allow`.

use bt_core::prelude::*;

#[derive(Default)]
struct Robot {
    blocked: bool,
    commands: Vec<f32>,
}

/// Sends its speed once, as one does to a motor controller.
struct Drive(f32);

impl Action<Robot> for Drive {
    fn start(&mut self, robot: &mut Robot) {
        robot.commands.push(self.0);
    }

    fn tick(&mut self, _: &mut Robot) -> Status {
        Status::Running
    }

    fn halt(&mut self, robot: &mut Robot) {
        robot.commands.push(0.0);
    }
}

fn show(name: &str, mut tree: impl Tree<Robot>) {
    let mut robot = Robot::default();
    tree.tick(&mut robot);
    robot.blocked = true;
    tree.tick(&mut robot);
    let outcome = if robot.commands.last().is_some_and(|speed| *speed < 0.0) { "backs away" } else { "STANDS STILL" };
    println!("{name:17}  the motor hears {:?}, so the robot {outcome}", robot.commands);
}

fn main() {
    show(
        "reactive_fallback",
        tree! {
            context = Robot;
            #[allow(conflict)]
            reactive_fallback {
                reactive_sequence { condition(|r| r.blocked), #[uses(motor)] action(Drive(-0.3)) },
                #[uses(motor)] action(Drive(1.0)),
            }
        },
    );
    show(
        "priority",
        tree! {
            context = Robot;
            priority {
                condition(|r| r.blocked) => #[uses(motor)] action(Drive(-0.3)),
                _ => #[uses(motor)] action(Drive(1.0)),
            }
        },
    );
}
