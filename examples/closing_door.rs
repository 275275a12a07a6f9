//! A door swings shut after `OpenDoor` succeeded. A sequence with memory misses it; a guard sees it.

use bt_core::prelude::*;

#[derive(Default)]
struct Robot {
    door_open: bool,
    steps: u32,
    doing: &'static str,
}

struct OpenDoor;

impl Action<Robot> for OpenDoor {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        if robot.door_open {
            return Status::Success;
        }
        (robot.door_open, robot.doing) = (true, "opens the door");
        Status::Running
    }

    fn halt(&mut self, _: &mut Robot) {}
}

struct Walk;

impl Action<Robot> for Walk {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        robot.doing = if robot.door_open { "walks" } else { "WALKS INTO THE DOOR" };
        robot.steps += u32::from(robot.door_open);
        if robot.steps < 3 { Status::Running } else { Status::Success }
    }

    fn halt(&mut self, _: &mut Robot) {}
}

fn show(name: &str, mut tree: impl Tree<Robot>) {
    println!("{name}");
    let mut robot = Robot::default();
    for tick in 1..=5 {
        if tick == 3 {
            println!("  (the door swings shut)");
            robot.door_open = false;
        }
        let status = tree.tick(&mut robot);
        println!("  tick {tick}: {} -> {status}", robot.doing);
    }
}

fn main() {
    show("sequence", tree! { context = Robot; sequence { action(OpenDoor), action(Walk) } });
    show(
        "reactive_sequence",
        tree! {
            context = Robot;
            reactive_sequence { fallback { condition(|r| r.door_open), action(OpenDoor) }, action(Walk) }
        },
    );
}
