//! The robot's end of the connection, and the action that uses it. Nothing here blocks a tick.

use bt_core::prelude::*;

use crate::Robot;
use crate::server::{Connection, GoalId, News, Reply, Request};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    None,
    Active(GoalId),
    Cancelling(GoalId),
    Reached(GoalId),
}

pub struct Client {
    connection: Connection,
    goal: Goal,
    last_id: GoalId,
    log: Box<dyn FnMut(String) + Send>,
}

impl Client {
    pub fn new(connection: Connection, log: impl FnMut(String) + Send + 'static) -> Self {
        Self { connection, goal: Goal::None, last_id: 0, log: Box::new(log) }
    }

    /// Takes in whatever has arrived. Call it before each tick.
    pub fn receive(&mut self) {
        while let Ok(reply) = self.connection.replies.try_recv() {
            self.hear(reply);
        }
    }

    /// Waits until no cancel is on its way.
    pub async fn drain(&mut self) {
        while matches!(self.goal, Goal::Cancelling(_))
            && let Some(reply) = self.connection.replies.recv().await
        {
            self.hear(reply);
        }
    }

    fn hear(&mut self, Reply { id, news }: Reply) {
        let is_current = matches!(self.goal, Goal::Active(current) | Goal::Cancelling(current) if current == id);
        (self.log)(format!("goal {id}: {news:?}{}", if is_current { "" } else { " (late, ignored)" }));
        match news {
            News::Reached if self.goal == Goal::Active(id) => self.goal = Goal::Reached(id),
            // A goal may be reached while its cancel is on the way. That settles it too.
            News::Reached | News::Cancelled if is_current => self.goal = Goal::None,
            _ => {}
        }
    }

    fn send(&mut self, request: Request) {
        (self.log)(format!("send {request:?}"));
        // If the server has gone, `Navigate` notices.
        self.connection.requests.send(request).ok();
    }
}

pub struct Navigate<F> {
    target: F,
    sent: Option<GoalId>,
}

impl<F: FnMut(&Robot) -> i32> Navigate<F> {
    pub fn to(target: F) -> Self {
        Self { target, sent: None }
    }
}

impl<F: FnMut(&Robot) -> i32> Action<Robot> for Navigate<F> {
    fn start(&mut self, _: &mut Robot) {
        self.sent = None;
    }

    fn tick(&mut self, robot: &mut Robot) -> Status {
        let (target, client) = ((self.target)(robot), &mut robot.client);
        match (self.sent, client.goal) {
            (Some(id), Goal::Reached(reached)) if id == reached => return Status::Success,
            _ if client.connection.requests.is_closed() => return Status::Failure,
            // The last goal's cancel has to land first.
            (Some(_), _) | (None, Goal::Cancelling(_)) => {}
            (None, _) => {
                client.last_id += 1;
                let id = client.last_id;
                (self.sent, client.goal) = (Some(id), Goal::Active(id));
                client.send(Request::Goal { id, target });
            }
        }
        Status::Running
    }

    fn halt(&mut self, robot: &mut Robot) {
        if let Some(id) = self.sent.filter(|&id| robot.client.goal == Goal::Active(id)) {
            robot.client.goal = Goal::Cancelling(id);
            robot.client.send(Request::Cancel { id });
        }
    }
}
