//! An action's server, as one client sees it.

use std::time::{Duration, Instant};

use ros2_client::action::{CancelGoalResponse, GetResultResponse, GoalId, SendGoalResponse};
use ros2_client::{Node, RmwRequestId};

use crate::failure::Failure;
use crate::types::{ActionType, Wire};
use crate::worker::{Discovery, all, is_matched};

pub type Client<A> = ros2_client::ActionClient<
    Wire<<A as ActionType>::Goal>,
    Wire<<A as ActionType>::Result>,
    Wire<<A as ActionType>::Feedback>,
>;

/// How often a request that may have vanished is sent again.
pub const RETRY: Duration = Duration::from_millis(250);
const MOST_PROBES: usize = 32;

pub enum Reply<A: ActionType> {
    Goal(SendGoalResponse),
    Cancel(CancelGoalResponse),
    Result(GetResultResponse<Wire<A::Result>>),
}

pub struct Server<A: ActionType> {
    pub client: Client<A>,
    discovery: Discovery,
    /// Requests about a goal that does not exist: those to cancel it, and those for its result.
    probes: [Vec<RmwRequestId>; 2],
    answered: [Option<Instant>; 2],
    probed: Option<Instant>,
    publishers: usize,
    /// When a server last came, went, or answered after a silence.
    pub changed: Option<Instant>,
}

impl<A: ActionType> Server<A> {
    pub fn new(client: Client<A>) -> Self {
        let (discovery, probes, answered) = Default::default();
        Self { client, discovery, probes, answered, probed: None, publishers: 0, changed: None }
    }

    pub fn is_found(&self) -> bool {
        self.discovery.since.is_some()
    }

    pub fn answered(&self) -> Option<Instant> {
        self.answered[0]
    }

    /// Having found the server does not mean that it has found us. Only its answers show that.
    pub fn is_ready(&self, patience: Duration) -> bool {
        self.answered[1].is_some() && self.answered().is_some_and(|answered| answered.elapsed() < patience / 2)
    }

    /// DDS takes many seconds to notice a death, and never notices a hang.
    pub fn probe(&mut self, node: &Node, patience: Duration) {
        let (client, is_ready) = (&self.client, self.is_ready(patience));
        if !is_ready {
            self.discovery.look(|| {
                is_matched(client.goal_client(), node)
                    && is_matched(client.cancel_client(), node)
                    && is_matched(client.result_client(), node)
            });
        }
        let pause = if is_ready { patience / 3 } else { RETRY.min(patience / 3) };
        if !self.is_found() || self.probed.is_some_and(|probed| probed.elapsed() < pause) {
            return;
        }
        self.probed = Some(Instant::now());
        let publishers = client.status_subscription().get_publisher_count(node);
        if std::mem::replace(&mut self.publishers, publishers) != publishers {
            self.changed = self.probed;
        }
        self.probes[0].extend(client.cancel_goal(no_goal()));
        if self.answered[1].is_none() {
            self.probes[1].extend(client.request_result(no_goal()));
        }
        for probes in &mut self.probes {
            probes.drain(..probes.len().saturating_sub(MOST_PROBES));
        }
    }

    /// All that has come, also for other clients. `ros2-client`'s own `receive_*` would throw away the replies to our other requests.
    pub fn replies(&mut self) -> Vec<Result<(RmwRequestId, Reply<A>), Failure>> {
        let (client, mut replies) = (&self.client, Vec::new());
        replies.extend(
            all(|| client.goal_client().receive_response())
                .map(|reply| reply.map(|(id, reply)| (id, Reply::Goal(reply)))),
        );
        replies.extend(
            all(|| client.cancel_client().receive_response())
                .map(|reply| reply.map(|(id, reply)| (id, Reply::Cancel(reply)))),
        );
        replies.extend(
            all(|| client.result_client().receive_response())
                .map(|reply| reply.map(|(id, reply)| (id, Reply::Result(reply)))),
        );
        for (id, reply) in replies.iter().flatten() {
            let kind = match reply {
                Reply::Goal(_) => continue,
                Reply::Cancel(_) => 0,
                Reply::Result(_) => 1,
            };
            if let Some(missed) = self.probes[kind].iter().position(|probe| probe == id) {
                self.probes[kind].drain(..=missed);
                self.answered[kind] = Some(Instant::now());
                self.changed = if missed > 0 { self.answered[kind] } else { self.changed };
            }
        }
        replies
    }
}

/// A server with other middleware reads the id's first half as a time, and would cancel every goal before that.
fn no_goal() -> GoalId {
    GoalId { uuid: uuid::Uuid::from_u128(1) }
}
