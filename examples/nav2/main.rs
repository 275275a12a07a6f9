//! Nav2's default tree, on a robot that meets a stale map, a closed door and a cable.

mod corridor;

use bt_core::prelude::*;

use crate::corridor::{Fault, GOAL, Robot, narrate};

fn navigate() -> impl Tree<Robot> {
    tree! {
        context = Robot;
        recovery(retries = 6) {
            pipeline_sequence {
                rate(1hz) {
                    recovery(retries = 1) {
                        "plan": effect(|r| r.plan()),
                        "clear the costmap": effect(|r| r.clear_costmap()),
                    }
                },
                #[uses(base)] "follow the path": action(|r| r.drive_to(GOAL), start = |r| r.note_progress(), halt = |r| r.stop()),
            },
            // The failed leaf has left its reason in the context.
            switch(|r| r.fault) {
                Some(Fault::Blocked) => "wait for the way to clear": sleep(2s),
                // As in Nav2, it does not wrap: after the last remedy it fails, however that went.
                _ => round_robin(wrap_around = false) {
                    "clear the costmap": effect(|r| r.clear_costmap()),
                    #[uses(base)] finally(|r| r.stop()) { sequence { effect(|r| r.turn_rate = 1.0), "spin": sleep(1s) } },
                    "wait": sleep(1s),
                    #[uses(base)] finally(|r| r.stop()) { sequence { effect(|r| r.speed = -0.5), "back up": sleep(1s) } },
                },
            },
        }
    }
}

fn main() {
    narrate(&mut navigate());
}
