//! The next release of `behavior.rs`, which is installed in the middle of a job.

use bt_core::prelude::*;

use crate::arm::{Grip, Stow};
use crate::base::{Travel, Trip};
use crate::behavior::{Call, Visit};
use crate::robot::{DOCK, JOBS, Job, Robot};

tree! {
    /// The horn is a new step before all that could be running here, so a trip back to the shelf starts over. The job above it
    /// carries on. In `Visit` itself it would be a new step within a `"pick"` that is done, and the robot would pick again.
    struct Return;
    context = Call<'_>;
    clock = inherited;
    sequence { "horn": effect(|c| c.robot.honks += 1), subtree(Visit::new(), clock = inherited) }
}

tree! {
    struct Work;
    context = Robot;
    for_each(job: Job = |_, index| JOBS.get(index).copied()) {
        with(trouble: Option<String> = |_| None) {
            sequence {
                fallback {
                    sequence {
                        "pick": subtree(Visit::new(), clock = inherited,
                            context = |robot| Call { robot, place: job.shelf, grip: Grip::Take, trouble }),
                        "place": subtree(Visit::new(), clock = inherited,
                            context = |robot| Call { robot, place: job.station, grip: Grip::Release, trouble }),
                    },
                    "empty-handed": condition(|r| !r.arm.holding),
                    "put back": subtree(Return::new(), clock = inherited,
                        context = |robot| Call { robot, place: job.shelf, grip: Grip::Release, trouble }),
                },
                // A later step disturbs nothing.
                "warn": effect(|r| r.honks += u32::from(trouble.is_some())),
                "report": effect(|r| r.reports.push(trouble.take())),
            }
        }
    }
}

tree! {
    pub struct Mission;
    context = Robot;
    priority {
        "paused": condition(|r| r.paused) => always_running,
        // Nor does another threshold.
        "battery low": hysteresis(|r| r.battery, on = 45, off = 190) => "recharge": sequence {
            subtree(Stow::new(), context = |r| &mut r.arm),
            subtree(Travel::new(), clock = inherited, context = |r| Trip { base: &mut r.base, goal: DOCK, trouble: &mut None }),
            "charge": action(|_| Status::Running, start = |r| r.charging = true, halt = |r| r.charging = false),
        },
        _ => resumable { subtree(Work::new()) },
    }
}
