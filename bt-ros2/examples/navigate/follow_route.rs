//! Generated from `demo_msgs/action/FollowRoute`.

#![allow(dead_code)]

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Goal {
  pub path : ros2_interfaces_jazzy_serde::nav_msgs::msg::Path, 
}
pub const BLOCKED : u16 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Result {
  pub error_code : u16, 
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Feedback {
  pub distance_to_goal : f64, 
}

pub enum FollowRoute {}

impl bt_ros2::ActionType for FollowRoute {
    const NAME: &str = "demo_msgs/action/FollowRoute";
    type Goal = Goal;
    type Feedback = Feedback;
    type Result = Result;
}
