//! The leaves that `navigate.xml` names.

use std::time::Duration;

use bt_core::{Ports, prelude::*};

use crate::corridor::Robot;

#[derive(Default, Ports)]
#[ports(action)]
pub struct PlanPath {
    #[input]
    goal: f32,
    #[output]
    path: Option<Vec<f32>>,
}

impl Action<Robot> for PlanPath {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        self.path = robot.plan().then(|| robot.waypoints(self.goal));
        self.path.is_some().into()
    }

    fn halt(&mut self, _: &mut Robot) {}
}

#[derive(Default, Ports)]
#[ports(action)]
#[uses(base)]
pub struct FollowPath {
    #[input]
    path: Vec<f32>,
    #[output]
    error_code: Option<u8>,
}

impl Action<Robot> for FollowPath {
    fn start(&mut self, robot: &mut Robot) {
        robot.note_progress();
    }

    fn tick(&mut self, robot: &mut Robot) -> Status {
        let status = self.path.last().map_or(Status::Success, |&end| robot.drive_to(end));
        self.error_code = robot.fault.filter(|_| status.is_failure()).map(|fault| fault as u8);
        status
    }

    fn halt(&mut self, robot: &mut Robot) {
        robot.stop();
    }
}

#[derive(Default, Ports)]
#[ports(action)]
pub struct ClearCostmap;

impl Action<Robot> for ClearCostmap {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        robot.clear_costmap();
        Status::Success
    }

    fn halt(&mut self, _: &mut Robot) {}
}

#[derive(Default, Ports)]
#[ports(action)]
#[uses(base)]
pub struct Move {
    #[input(default)]
    speed: f32,
    #[input(default)]
    turn_rate: f32,
    #[input]
    seconds: u64,
    until: Duration,
}

impl Action<Robot> for Move {
    fn start(&mut self, robot: &mut Robot) {
        self.until = robot.now() + Duration::from_secs(self.seconds);
        (robot.speed, robot.turn_rate) = (self.speed, self.turn_rate);
    }

    fn tick(&mut self, robot: &mut Robot) -> Status {
        if robot.now() < self.until {
            return Status::Running;
        }
        robot.stop();
        Status::Success
    }

    fn halt(&mut self, robot: &mut Robot) {
        robot.stop();
    }
}
