//! Generated from `demo_msgs/action/PlanRoute`.

#![allow(dead_code)]

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Goal {
  pub goal : ros2_interfaces_jazzy_serde::geometry_msgs::msg::PoseStamped, 
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Result {
  pub path : ros2_interfaces_jazzy_serde::nav_msgs::msg::Path, 
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Feedback {
  pub structure_needs_at_least_one_member : u8, 
}

pub enum PlanRoute {}

impl bt_ros2::ActionType for PlanRoute {
    const NAME: &str = "demo_msgs/action/PlanRoute";
    type Goal = Goal;
    type Feedback = Feedback;
    type Result = Result;
}
