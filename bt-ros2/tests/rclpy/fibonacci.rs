//! Generated from `test_msgs/action/Fibonacci`.

#![allow(dead_code)]

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Goal {
  pub order : i32, 
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Result {
  pub sequence : Vec<i32>, 
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Feedback {
  pub sequence : Vec<i32>, 
}

pub enum Fibonacci {}

impl bt_ros2::ActionType for Fibonacci {
    const NAME: &str = "test_msgs/action/Fibonacci";
    type Goal = Goal;
    type Feedback = Feedback;
    type Result = Result;
}
