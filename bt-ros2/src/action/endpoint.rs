//! One action client in the worker. It sends a goal only when all before it have ended.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use ros2_client::action::{GoalId, GoalStatusEnum};
use ros2_client::{Node, RmwRequestId};

use super::goal::Goal;
use super::server::{Client, Reply, Server};
use crate::call::Order;
use crate::failure::{Failure, Leftover};
use crate::options::Limits;
use crate::types::{ActionType, Wire};
use crate::worker::{Endpoint, all};

type GoalOrder<A> = Order<<A as ActionType>::Goal, <A as ActionType>::Feedback, <A as ActionType>::Result>;

const MOST_LOST_GOALS: usize = 64;

/// The cancelling of an earlier process's goals. Until it is answered, it could hit a new goal too.
enum Sweep {
    Wanted,
    Asked(RmwRequestId, Instant),
    Done,
}

pub struct ActionEndpoint<A: ActionType> {
    name: String,
    limits: Limits,
    server: Server<A>,
    orders: Receiver<GoalOrder<A>>,
    waiting: VecDeque<GoalOrder<A>>,
    goals: Vec<Goal<A>>,
    /// By the server's latest status, whoever sent them.
    active: Vec<GoalId>,
    sweep: Sweep,
    is_closing: bool,
}

impl<A: ActionType> ActionEndpoint<A> {
    pub(crate) fn new(
        name: &str,
        client: Client<A>,
        orders: Receiver<GoalOrder<A>>,
        limits: Limits,
        sweeps: bool,
    ) -> Self {
        let (waiting, goals, active) = Default::default();
        let sweep = if sweeps { Sweep::Wanted } else { Sweep::Done };
        Self {
            name: name.into(),
            limits,
            server: Server::new(client),
            orders,
            waiting,
            goals,
            active,
            sweep,
            is_closing: false,
        }
    }

    fn listen(&mut self) {
        let mut errors = Vec::new();
        for status in all(|| self.server.client.receive_status()).flatten() {
            let has_ended = |status| {
                matches!(status, GoalStatusEnum::Succeeded | GoalStatusEnum::Canceled | GoalStatusEnum::Aborted)
            };
            let active = status.status_list.iter().filter(|goal| !has_ended(goal.status));
            self.active = active.map(|goal| goal.goal_info.goal_id).collect();
            self.goals.iter_mut().filter(|goal| self.active.contains(&goal.id)).for_each(Goal::note_accepted);
        }
        for feedback in all(|| self.server.client.feedback_subscription().take()) {
            let Ok((message, _)) = feedback.map_err(|error| errors.push(error)) else { continue };
            if let Some(goal) = self.goals.iter_mut().find(|goal| goal.id == message.goal_id) {
                goal.hear_feedback(message.feedback.0);
            }
        }
        for reply in self.server.replies() {
            let Ok((request, reply)) = reply.map_err(|error| errors.push(error)) else { continue };
            if let (Reply::Cancel(answer), Sweep::Asked(asked, _)) = (&reply, &self.sweep)
                && *asked == request
            {
                let mut ids: Vec<_> =
                    answer.goals_canceling.iter().map(|goal| goal.goal_id).chain(self.active.clone()).collect();
                ids.sort();
                ids.dedup();
                self.goals.extend(ids.into_iter().map(Goal::of_earlier_process));
                self.sweep = Sweep::Done;
            } else if let Some(goal) = self.goals.iter_mut().find(|goal| goal.awaits(request, &reply)) {
                goal.hear(reply);
            }
        }
        self.goals.retain(|goal| !goal.is_over);
        if let Some(error) = errors.pop() {
            self.goals.iter().for_each(|goal| goal.fail(error.clone()));
            self.waiting.iter().for_each(|order| order.caller.fail(error.clone()));
        }
    }

    fn open_goals(&self) -> impl Iterator<Item = &Goal<A>> {
        self.goals.iter().filter(|goal| !goal.seems_lost(&self.limits))
    }

    fn send_next(&mut self) {
        let Limits { discovery, answer, cancel, .. } = self.limits;
        let is_ready = self.server.is_ready(answer);
        let is_unasked = match self.sweep {
            Sweep::Wanted => true,
            Sweep::Asked(_, asked) => asked.elapsed() >= answer,
            Sweep::Done => false,
        };
        if is_ready
            && is_unasked
            && let Ok(request) = self.server.client.cancel_all_goals()
        {
            self.sweep = Sweep::Asked(request, Instant::now());
        }

        let is_busy = self.open_goals().next().is_some() || !matches!(self.sweep, Sweep::Done);
        let (failure, limit) = match (is_ready, self.server.is_found()) {
            (true, _) => (Failure::Busy, cancel),
            (false, true) => (Failure::NoAnswer, discovery.max(answer)),
            (false, false) => (Failure::NoServer, discovery),
        };
        self.waiting.retain(|order| order.caller.is_waiting());
        if is_ready
            && !is_busy
            && let Some(Order { request, caller, .. }) = self.waiting.pop_front()
        {
            match self.server.client.send_goal(Wire(request)) {
                Ok((request, id)) => self.goals.push(Goal::sent(id, request, caller)),
                Err(error) => caller.fail(Failure::transport(error)),
            }
        }
        for order in self.waiting.iter().filter(|order| order.since.elapsed() >= limit) {
            order.caller.fail(failure.clone());
        }
    }
}

impl<A: ActionType> Endpoint for ActionEndpoint<A> {
    fn step(&mut self, node: &Node) -> bool {
        self.listen();
        for goal in &mut self.goals {
            goal.advance(&self.server, &self.limits);
        }
        self.goals.drain(..self.goals.len().saturating_sub(MOST_LOST_GOALS + self.open_goals().count()));
        self.waiting.extend(self.orders.try_iter());
        let is_open = !self.waiting.is_empty() || self.open_goals().next().is_some();
        if is_open || !matches!(self.sweep, Sweep::Done) {
            self.server.probe(node, self.limits.answer);
        }
        if !self.is_closing {
            self.send_next();
        }
        is_open
    }

    fn close(&mut self) {
        self.is_closing = true;
        self.waiting.clear();
        self.goals.iter().for_each(|goal| goal.fail(Failure::ShutDown));
    }

    fn leftovers(&self) -> Vec<Leftover> {
        let leftover = |goal: &Goal<A>| Leftover {
            action: self.name.clone(),
            goal_id: goal.id.uuid.into_bytes(),
            was_refused: goal.was_refused(),
        };
        self.open_goals().map(leftover).collect()
    }
}
