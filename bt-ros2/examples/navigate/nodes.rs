//! What the XML's nodes send, and what they do with the answers.

use std::time::Duration;

use bt_core::{Clock, MonotonicClock, Ports};
use bt_ros2::{ActionNode, Failure, ServiceNode, ServiceType};
use ros2_interfaces_jazzy_serde::geometry_msgs::msg::PoseStamped;
use ros2_interfaces_jazzy_serde::nav_msgs::msg::Path;
use ros2_interfaces_jazzy_serde::nav2_msgs::srv::{ClearEntireCostmapRequest, ClearEntireCostmapResponse};

use crate::follow_route::{self, FollowRoute};
use crate::plan_route::{self, PlanRoute};

#[derive(Default)]
pub struct Robot {
    clock: MonotonicClock,
    pub distance_to_goal: f64,
}

impl Clock for Robot {
    fn now(&self) -> Duration {
        self.clock.now()
    }
}

#[derive(Default, Ports)]
#[ports(action)]
pub struct ComputePathToPose {
    #[input]
    goal: PoseStamped,
    #[output]
    path: Option<Path>,
}

impl ActionNode<Robot, PlanRoute> for ComputePathToPose {
    fn goal(&mut self, _: &mut Robot) -> plan_route::Goal {
        plan_route::Goal { goal: self.goal.clone() }
    }

    fn succeeded(&mut self, _: &mut Robot, result: plan_route::Result) -> bool {
        self.path = Some(result.path);
        true
    }

    fn failed(&mut self, _: &mut Robot, failure: Failure, _: Option<plan_route::Result>) {
        println!("planning failed: {failure}");
    }
}

#[derive(Default, Ports)]
#[ports(action)]
#[uses(base)]
pub struct FollowPath {
    #[input]
    path: Path,
    #[output]
    error_code_id: Option<u16>,
}

impl ActionNode<Robot, FollowRoute> for FollowPath {
    fn goal(&mut self, _: &mut Robot) -> follow_route::Goal {
        follow_route::Goal { path: self.path.clone() }
    }

    fn feedback(&mut self, robot: &mut Robot, feedback: follow_route::Feedback) {
        robot.distance_to_goal = feedback.distance_to_goal;
    }

    fn failed(&mut self, _: &mut Robot, failure: Failure, result: Option<follow_route::Result>) {
        println!("following failed: {failure}");
        self.error_code_id = Some(result.unwrap_or_default().error_code);
    }
}

pub enum Clear {}

impl ServiceType for Clear {
    const NAME: &str = "nav2_msgs/srv/ClearEntireCostmap";
    type Request = ClearEntireCostmapRequest;
    type Response = ClearEntireCostmapResponse;
}

#[derive(Default, Ports)]
#[ports(action)]
pub struct ClearEntireCostmap;

impl ServiceNode<Robot, Clear> for ClearEntireCostmap {
    fn request(&mut self, _: &mut Robot) -> ClearEntireCostmapRequest {
        ClearEntireCostmapRequest::default()
    }
}
