//! Stands in for Nav2: a planner, a controller and a costmap, for a robot in a corridor with a ghost of an obstacle.

use std::error::Error;
use std::thread;
use std::time::Duration;

use bt_ros2::{ActionType, Options};
use ros2_client::action::{
    ActionServerQosPolicies, CancelGoalResponse, GetResultResponse, GoalId, GoalInfo, GoalStatusEnum, SendGoalResponse,
};
use ros2_client::action_msgs::CancelGoalResponseEnum;
use ros2_client::builtin_interfaces::Time;
use ros2_client::qos::{Durability, History};
use ros2_client::{
    ActionServer, ActionTypeName, Name, Node, NodeName, NodeOptions, QosProfile, RmwRequestId, ServiceMapping,
    ServiceTypeName,
};
use ros2_interfaces_jazzy_serde::nav_msgs::msg::Path;
use ros2_interfaces_jazzy_serde::nav2_msgs::srv::{ClearEntireCostmapRequest, ClearEntireCostmapResponse};
use serde::{Deserialize, Serialize};

use crate::follow_route::{self, FollowRoute};
use crate::plan_route::{self, PlanRoute};

const STEP: Duration = Duration::from_millis(20);
const METRES_A_STEP: f64 = 0.02;
const GHOST_AT: f64 = 3.0;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Deserialize, Serialize)]
struct Wire<T>(T);

impl<T: bt_ros2::Message> ros2_client::Message for Wire<T> {}

fn qos() -> QosProfile {
    QosProfile::publisher_default().history(History::KeepLast { depth: 10 })
}

type Endpoints<A> =
    ActionServer<Wire<<A as ActionType>::Goal>, Wire<<A as ActionType>::Result>, Wire<<A as ActionType>::Feedback>>;

/// Has one goal at a time, and keeps the latest one's result.
struct Server<A: ActionType> {
    endpoints: Endpoints<A>,
    id: GoalId,
    goal: Option<A::Goal>,
    end: Option<(GoalStatusEnum, A::Result)>,
    result_requests: Vec<RmwRequestId>,
}

impl<A: ActionType<Result: Default>> Server<A> {
    fn new(node: &mut Node, name: &str, type_name: &str) -> Fallible<Self> {
        let policies = ActionServerQosPolicies {
            goal_service: qos(),
            result_service: qos(),
            cancel_service: qos(),
            feedback_publisher: qos(),
            status_publisher: qos().durability(Durability::TransientLocal),
        };
        let type_name = ActionTypeName::new("demo_msgs", type_name);
        let endpoints =
            node.create_action_server(ServiceMapping::Enhanced, &Name::parse(name)?, &type_name, policies)?;
        Ok(Self { endpoints, id: GoalId::ZERO, goal: None, end: None, result_requests: Vec::new() })
    }

    fn finish(&mut self, status: GoalStatusEnum, result: A::Result) {
        (self.goal, self.end) = (None, Some((status, result)));
    }

    fn serve(&mut self) -> Fallible<()> {
        while let Some((request, sent)) = self.endpoints.receive_goal()? {
            (self.id, self.goal, self.end) = (sent.goal_id, Some(sent.goal.0), None);
            self.endpoints.send_goal_response(request, SendGoalResponse { accepted: true, stamp: Time::ZERO })?;
        }
        while let Some((request, cancel)) = self.endpoints.receive_cancel_request()? {
            // `ros2-client` shows the goal that is meant only to serde and `Debug`.
            let is_meant = [self.id, GoalId::ZERO].iter().any(|id| format!("{cancel:?}").contains(&format!("{id:?}")));
            let mut answer =
                CancelGoalResponse { return_code: CancelGoalResponseEnum::UnknownGoal, goals_canceling: vec![] };
            if is_meant && self.goal.is_some() {
                // The planner's goal is cancelled too if a failure happens to come during replanning, which matters to no one.
                if A::NAME == FollowRoute::NAME {
                    println!("server: cancelled");
                }
                self.finish(GoalStatusEnum::Canceled, A::Result::default());
                answer.return_code = CancelGoalResponseEnum::None;
                answer.goals_canceling.push(GoalInfo { goal_id: self.id, stamp: Time::ZERO });
            }
            self.endpoints.send_cancel_response(request, answer)?;
        }
        while let Some((request, asked)) = self.endpoints.receive_result_request()? {
            if asked.goal_id == self.id {
                self.result_requests.push(request);
            } else {
                let result = Wire(A::Result::default());
                self.endpoints.send_result(request, GetResultResponse { status: GoalStatusEnum::Unknown, result })?;
            }
        }
        if let Some((status, result)) = &self.end {
            for request in self.result_requests.drain(..) {
                self.endpoints
                    .send_result(request, GetResultResponse { status: *status, result: Wire(result.clone()) })?;
            }
        }
        Ok(())
    }
}

pub fn start() -> Fallible<()> {
    let context = bt_ros2::__join_network(&Options::default())?.context;
    let mut node = context.new_node(NodeName::new("/demo", "simulator")?, NodeOptions::new())?;
    let mut planner = Server::<PlanRoute>::new(&mut node, "plan_route", "PlanRoute")?;
    let mut controller = Server::<FollowRoute>::new(&mut node, "follow_route", "FollowRoute")?;
    let (name, type_name) = (Name::parse("clear_costmap")?, ServiceTypeName::new("nav2_msgs", "ClearEntireCostmap"));
    let costmap = node.create_server(ServiceMapping::Enhanced, &name, &type_name, qos(), qos())?;

    let (mut position, mut sees_ghost) = (0.0, true);
    let mut step = move || -> Fallible<()> {
        planner.serve()?;
        if let Some(plan_route::Goal { goal }) = planner.goal.take() {
            let path = Path { poses: vec![goal], ..Path::default() };
            planner.finish(GoalStatusEnum::Succeeded, plan_route::Result { path });
        }
        controller.serve()?;
        if let Some(target) = controller.goal.as_ref().and_then(|goal| goal.path.poses.last()) {
            position += METRES_A_STEP;
            let distance_to_goal = target.pose.position.x - position;
            let feedback = Wire(follow_route::Feedback { distance_to_goal });
            controller
                .endpoints
                .send_feedback(controller.id, feedback)
                .map_err(ros2_client::WriteError::forget_data)?;
            if sees_ghost && position >= GHOST_AT {
                controller.finish(GoalStatusEnum::Aborted, follow_route::Result { error_code: follow_route::BLOCKED });
            } else if distance_to_goal <= 0.0 {
                println!("server: arrived");
                controller.finish(GoalStatusEnum::Succeeded, follow_route::Result::default());
            }
        }
        while let Some((request, Wire(ClearEntireCostmapRequest { .. }))) = costmap.receive_request()? {
            println!("server: costmap cleared");
            sees_ghost = false;
            costmap.send_response(request, Wire(ClearEntireCostmapResponse::default()))?;
        }
        Ok(())
    };
    thread::spawn(move || {
        let _node = node;
        while step().inspect_err(|error| eprintln!("server: {error}")).is_ok() {
            thread::sleep(STEP);
        }
    });
    Ok(())
}
