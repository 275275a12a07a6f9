//! A tree shaped like Nav2's, from XML, drives action servers over DDS, with the live page on. Ctrl-C cancels the goal.

#[rustfmt::skip]
mod follow_route;
mod nodes;
#[rustfmt::skip]
mod plan_route;
mod simulator;

use std::error::Error;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bt_core::{Runner, include_tree, prelude::*};
use bt_ros2::{ActionClient, ActionLeaf, Limits, Ros, ServiceClient, ServiceLeaf};
use bt_watch::{Live, Watch};
use ros2_interfaces_jazzy_serde::geometry_msgs::msg::PoseStamped;

use crate::follow_route::FollowRoute;
use crate::nodes::{Clear, ClearEntireCostmap, ComputePathToPose, FollowPath, Robot};
use crate::plan_route::PlanRoute;

include_tree! {
    struct Navigate(planner: ActionClient<PlanRoute>, controller: ActionClient<FollowRoute>, costmap: ServiceClient<Clear>);
    context = Robot;
    files = ["examples/navigate/navigate.xml"];
    nodes {
        "ComputePathToPose": ActionLeaf<PlanRoute, ComputePathToPose> = planner.leaf(ComputePathToPose::default()),
        "FollowPath": ActionLeaf<FollowRoute, FollowPath> = controller.leaf(FollowPath::default()),
        "ClearEntireCostmap": ServiceLeaf<Clear, ClearEntireCostmap> = costmap.leaf(ClearEntireCostmap),
    }
    constants { BLOCKED = follow_route::BLOCKED }
    blackboard { goal: PoseStamped }
}

static IS_STOPPED: AtomicBool = AtomicBool::new(false);

fn main() -> Result<(), Box<dyn Error>> {
    ctrlc::set_handler(|| IS_STOPPED.store(true, Ordering::Relaxed))?;
    simulator::start()?;

    let (ros, limits) = (Ros::new("/demo/navigator")?, Limits::default());
    let (planner, controller) = (ros.action("plan_route", limits)?, ros.sole_action("follow_route", limits)?);
    // Planning moves nothing, so neither need wait for the other's cancel.
    ros.declare_independent(&planner, &controller);
    let mut tree = Navigate::new(planner, controller, ros.service("clear_costmap", limits)?)?;
    let mut goal = PoseStamped::default();
    goal.pose.position.x = 8.0;
    tree.blackboard_mut().set_goal(goal);

    let mut watch = Watch::new(&tree, "Navigate");
    println!("Open http://{} in a browser.", watch.serve_page(Live::new(8080))?);
    let mut runner = Runner::with_observer(tree, Robot::default(), watch);
    let report = runner.run_every_observed(Duration::from_millis(20), |robot, watch, _| {
        watch.set_time(robot.now());
        watch.track("distance to goal", format_args!("{:.1}", robot.distance_to_goal));
        if IS_STOPPED.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });

    let leftovers = ros.shut_down(Duration::from_secs(2));
    println!("The tree ended with {:?}, and {} goals are left.", report.status, leftovers.len());
    Ok(())
}
