//! A robot in a corridor, with the planner, controller and physics that the tree drives.

use std::fmt::Display;
use std::time::Duration;

use bt_core::observe::Monitor;
use bt_core::prelude::*;

const TICK: Duration = Duration::from_millis(125);
pub const GOAL: f32 = 9.0;
/// A trolley was seen here. It has gone, but the costmap remembers.
const STALE_MARK: f32 = 3.5;
const PLANNING_HORIZON: f32 = 2.0;
const DOOR: f32 = 4.5;
const DOOR_OPENS: Duration = Duration::from_secs(6);
/// It catches a wheel, unless the robot has turned or reversed there, and so comes at another angle.
const CABLE: f32 = 7.0;
const PATIENCE: Duration = Duration::from_millis(750);

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    NoPath,
    Blocked,
    NoProgress,
}

#[derive(Default)]
pub struct Robot {
    pub speed: f32,
    pub turn_rate: f32,
    pub fault: Option<Fault>,
    pub plans: u32,
    time: Duration,
    position: f32,
    costmap_is_fresh: bool,
    clear_of_cable: bool,
    last_progress: (Duration, f32),
}

impl Clock for Robot {
    fn now(&self) -> Duration {
        self.time
    }
}

impl Robot {
    pub fn plan(&mut self) -> bool {
        self.plans += 1;
        if !self.costmap_is_fresh && self.position + PLANNING_HORIZON >= STALE_MARK {
            self.fail(Fault::NoPath);
            return false;
        }
        true
    }

    /// One a metre, from here on.
    #[allow(dead_code, reason = "only `nav2_xml` has a use for a path")]
    pub fn waypoints(&self, goal: f32) -> Vec<f32> {
        std::iter::successors(Some(self.position), |&at| (at < goal).then(|| goal.min(at + 1.0))).collect()
    }

    pub fn clear_costmap(&mut self) {
        self.say("clear the costmap");
        self.costmap_is_fresh = true;
    }

    pub fn drive_to(&mut self, goal: f32) -> Status {
        if self.position > self.last_progress.1 {
            self.note_progress();
        }
        let status = if self.position >= goal {
            Status::Success
        } else if self.time < DOOR_OPENS && self.position + 0.5 >= DOOR {
            self.fail(Fault::Blocked)
        } else if self.time >= self.last_progress.0 + PATIENCE {
            self.fail(Fault::NoProgress)
        } else {
            Status::Running
        };
        self.speed = if status.is_running() { 1.0 } else { 0.0 };
        status
    }

    pub fn note_progress(&mut self) {
        self.last_progress = (self.time, self.position);
    }

    pub fn stop(&mut self) {
        (self.speed, self.turn_rate) = (0.0, 0.0);
    }

    fn fail(&mut self, fault: Fault) -> Status {
        self.say(format_args!("fault: {fault:?}"));
        self.fault = Some(fault);
        Status::Failure
    }

    pub fn simulate(&mut self) {
        self.time += TICK;
        self.clear_of_cable |= self.position >= CABLE && (self.speed < 0.0 || self.turn_rate > 0.0);
        let farthest = if self.clear_of_cable { f32::INFINITY } else { CABLE };
        self.position = (self.position + self.speed * TICK.as_secs_f32()).min(farthest);
    }

    pub fn say(&self, news: impl Display) {
        println!("{:6.3} s  {:4.2} m  {news}", self.time.as_secs_f32(), self.position);
    }
}

/// Runs the tree to its end, and says what the robot is doing whenever that changes.
pub fn narrate(tree: &mut impl Tree<Robot>) {
    let mut robot = Robot::default();
    let mut monitor = Monitor::new(tree);
    let mut previous = None;
    loop {
        let status = tree.tick_observed(&mut robot, &mut monitor);
        let running = monitor.running().last().map(|leaf| leaf.name());
        if let Some(name) = running.filter(|_| running != previous) {
            robot.say(name);
        }
        previous = running;
        if !status.is_running() {
            return robot.say(format_args!("{status}, after {} plans", robot.plans));
        }
        robot.simulate();
    }
}
