use std::fmt;
use std::task::Waker;

use bt_core::wake::Next;
use bt_core::{Action, Status};

use crate::call::{Call, Line};
use crate::failure::Failure;
use crate::handover::ClientId;
use crate::types::ActionType;

/// Your side of an action leaf: where its goal comes from, and where the news goes. A closure from `&mut C` to a goal is one.
///
/// For XML, also derive `Ports`, with `#[ports(action)]`.
pub trait ActionNode<C, A: ActionType> {
    /// Called at each start.
    fn goal(&mut self, context: &mut C) -> A::Goal;

    /// Called with the latest feedback, in a tick that has any.
    fn feedback(&mut self, context: &mut C, feedback: A::Feedback) {
        let _ = (context, feedback);
    }

    /// Called if the goal succeeded. The leaf does too, unless this says no.
    fn succeeded(&mut self, context: &mut C, result: A::Result) -> bool {
        let _ = (context, result);
        true
    }

    /// Called as the leaf fails. A goal that was aborted or cancelled has a result, which may hold an error code.
    fn failed(&mut self, context: &mut C, failure: Failure, result: Option<A::Result>) {
        let _ = (context, failure, result);
    }
}

impl<C, A: ActionType, F: FnMut(&mut C) -> A::Goal> ActionNode<C, A> for F {
    fn goal(&mut self, context: &mut C) -> A::Goal {
        self(context)
    }
}

/// Makes leaves for one action. All of them, and those of its clones, have **one goal at a time**: the next waits until the one before
/// has ended. It also waits for other clients' cancels, unless they are [independent](crate::Ros::declare_independent).
pub struct ActionClient<A: ActionType> {
    pub(crate) id: ClientId,
    pub(crate) line: Line<A::Goal, A::Feedback, A::Result>,
}

impl<A: ActionType> ActionClient<A> {
    /// A leaf, for `action(..)` or for `nodes { .. }`.
    pub fn leaf<T>(&self, node: T) -> ActionLeaf<A, T> {
        ActionLeaf { client: self.clone(), call: None, node }
    }
}

impl<A: ActionType> Clone for ActionClient<A> {
    fn clone(&self) -> Self {
        Self { id: self.id, line: self.line.clone() }
    }
}

impl<A: ActionType> fmt::Debug for ActionClient<A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ActionClient").field(&A::NAME).finish()
    }
}

/// Sends a goal at each start, and runs until it ends. A halt, a failure or a drop cancels it.
pub struct ActionLeaf<A: ActionType, T> {
    client: ActionClient<A>,
    call: Option<Call<A::Feedback, A::Result>>,
    pub(crate) node: T,
}

impl<C, A: ActionType, T: ActionNode<C, A>> Action<C> for ActionLeaf<A, T> {
    fn start(&mut self, context: &mut C) {
        self.call = Some(self.client.line.call(self.node.goal(context)));
    }

    fn tick(&mut self, context: &mut C) -> Status {
        let Some((feedback, outcome)) = self.call.as_ref().map(Call::take_news) else { return Status::Failure };
        if let Some(feedback) = feedback {
            self.node.feedback(context, feedback);
        }
        let Some(outcome) = outcome else { return Status::Running };
        self.call = None;
        match outcome {
            Ok(result) => self.node.succeeded(context, result).into(),
            Err((failure, result)) => {
                self.node.failed(context, failure, result);
                Status::Failure
            }
        }
    }

    fn halt(&mut self, _: &mut C) {
        self.call = None;
    }

    fn next_tick(&mut self, _: &mut C, waker: &Waker) -> Next {
        self.call.as_ref().map_or(Next::Now, |call| call.next_tick(waker))
    }
}

impl<A: ActionType, T> fmt::Debug for ActionLeaf<A, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ActionLeaf").field(&A::NAME).finish()
    }
}
