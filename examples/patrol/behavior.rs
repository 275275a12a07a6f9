use bt_core::prelude::*;

use crate::actions::{BackAway, Drive, Grasp};
use crate::robot::{Grip, Robot, Route};

/// Every branch uses the wheels, so they stand under `priority`, which halts the old one first.
pub fn patrol() -> impl Tree<Robot> {
    tree! {
        context = Robot;
        priority {
            "lost": hysteresis(|r| r.position_error, on = 1.0, off = 0.2) =>
                "relocalize": action(|_| Status::Running, start = |r| r.scanning = true, halt = |r| r.scanning = false),
            "obstacle": hysteresis(|r| r.obstacle_distance, on = 1.0, off = 1.5) =>
                "back away": action(BackAway),
            "battery low": hysteresis(|r| r.battery, on = 35.0, off = 95.0) => "recharge": sequence {
                "to the dock": action(Drive(Route::Dock)),
                "charge": action(|_| Status::Running, start = |r| r.charging = true, halt = |r| r.charging = false),
            },
            // A halt sends a sequence back to its first child, so it begins by checking what is done.
            _ => "errand": sequence {
                fallback {
                    "holding": condition(|r| r.holding),
                    "fetch": sequence {
                        "to the shelf": timeout(2min) { "follow the aisle": action(Drive(Route::Shelf)) },
                        retry(12) { "grasp": action(Grasp::default()) },
                    },
                },
                "to the table": action(Drive(Route::Table)),
                "hand over": effect(|r| r.gripper = Grip::Open),
            },
        }
    }
}
