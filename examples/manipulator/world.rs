//! The warehouse, which outlives the process.

use std::ops::Range;
use std::time::Duration;

use crate::arm::{FULL_REACH, Grip};
use crate::robot::{DOCK, JOBS, Robot};

pub const STEP: Duration = Duration::from_millis(100);

/// The steps in which the operator holds the pause button.
const PAUSE: Range<u32> = 22..52;
/// A pallet stands here.
const BLOCKED: u32 = 17;
/// This job's shelf is empty.
const MISSING: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    At(u32),
    Held,
}

pub struct World {
    pub steps: u32,
    pub position: u32,
    pub extension: u32,
    battery: u32,
    /// One for each job.
    pub parts: Vec<Option<Part>>,
    /// The job and the place of each release.
    pub releases: Vec<(usize, u32)>,
}

impl World {
    pub fn new() -> Self {
        let parts = JOBS.iter().enumerate().map(|(index, job)| (index != MISSING).then_some(Part::At(job.shelf)));
        Self { steps: 0, position: DOCK, extension: 0, battery: 90, parts: parts.collect(), releases: Vec::new() }
    }

    /// Obeys the robot's commands for one step, and gives it new readings.
    pub fn step(&mut self, robot: &mut Robot) {
        assert!(robot.base.wheels == 0 || self.extension == 0, "the base drives with the arm out");
        let next = self.position.saturating_add_signed(robot.base.wheels);
        self.position = if next == BLOCKED { self.position } else { next };
        self.extension = self.extension.saturating_add_signed(robot.arm.motor);
        self.battery = match (robot.charging && self.position == DOCK, robot.paused) {
            (true, _) => self.battery + 10,
            (false, true) => self.battery,
            (false, false) => self.battery.checked_sub(1).expect("the battery is flat"),
        };
        self.work_the_gripper(robot.arm.gripper);
        self.steps += 1;

        robot.uptime += STEP;
        (robot.paused, robot.battery) = (PAUSE.contains(&self.steps), self.battery);
        (robot.base.position, robot.arm.extension) = (self.position, self.extension);
        robot.arm.holding = self.find(Part::Held).is_some();
    }

    fn work_the_gripper(&mut self, command: Option<Grip>) {
        let here = Part::At(self.position);
        match (command, self.find(Part::Held), self.find(here)) {
            (Some(Grip::Take), None, Some(job)) if self.extension == FULL_REACH => self.parts[job] = Some(Part::Held),
            (Some(Grip::Release), Some(job), _) => {
                assert_eq!(self.extension, FULL_REACH, "a part falls to the floor");
                self.parts[job] = Some(here);
                self.releases.push((job, self.position));
            }
            _ => {}
        }
    }

    fn find(&self, wanted: Part) -> Option<usize> {
        self.parts.iter().position(|&part| part == Some(wanted))
    }
}
