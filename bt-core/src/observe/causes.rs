//! Works out which child explains each node's Success or Failure.

use alloc::vec::Vec;
use core::iter;

use crate::model::{Blame, NodeId, NodeInfo, Status};

/// Hears each node begin and end its runs.
#[derive(Clone, Debug)]
pub struct Causes {
    nodes: Vec<Run>,
    /// Counts beginnings and ends, to order them.
    clock: u64,
}

/// A node's latest run.
#[derive(Clone, Debug)]
struct Run {
    info: NodeInfo,
    began: u64,
    /// Zero unless it has succeeded or failed.
    ended: u64,
    succeeded: bool,
    weight: Relevance,
    /// The child that succeeded last in this run.
    last_success: Option<NodeId>,
    /// The child that explains the latest result, which may be an earlier run's.
    cause: Option<NodeId>,
}

/// How much a Failure explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Relevance {
    /// The node would have failed anyway.
    Forced,
    /// The same, but something beneath it did fail.
    ForcedOverFailure,
    Real,
}

impl Causes {
    pub fn new(nodes: impl Iterator<Item = NodeInfo>) -> Self {
        let run = |info| Run {
            info,
            began: 0,
            ended: 0,
            succeeded: false,
            weight: Relevance::Real,
            last_success: None,
            cause: None,
        };
        Self { nodes: nodes.map(run).collect(), clock: 0 }
    }

    pub fn chain(&self, from: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(from), |id| self.nodes.get(id.index())?.cause)
    }

    #[inline]
    pub fn begin(&mut self, id: NodeId) {
        self.clock += 1;
        let run = &mut self.nodes[id.index()];
        (run.began, run.ended, run.last_success) = (self.clock, 0, None);
    }

    /// `last_answer` is the child that answered last in this tick.
    #[inline]
    pub fn end(&mut self, id: NodeId, status: Status, last_answer: Option<NodeId>) {
        let succeeded = status.is_success();
        // As under `invert`. An opposite result from an earlier tick explains nothing.
        let opposite = last_answer.filter(|child| {
            let child = &self.nodes[child.index()];
            child.ended > 0 && child.succeeded != succeeded
        });
        let (cause, weight) = if succeeded {
            (self.nodes[id.index()].last_success.or(opposite), Relevance::Real)
        } else {
            self.explain_failure(id, opposite)
        };
        self.clock += 1;
        let run = &mut self.nodes[id.index()];
        (run.ended, run.succeeded, run.weight, run.cause) = (self.clock, succeeded, weight, cause);
        if let (true, Some(parent)) = (succeeded, run.info.parent) {
            self.nodes[parent.index()].last_success = Some(id);
        }
    }

    #[inline(never)]
    fn explain_failure(&self, id: NodeId, just_succeeded: Option<NodeId>) -> (Option<NodeId>, Relevance) {
        let blame = self.nodes[id.index()].info.row.kind.blame;
        let failed = self.failed_children(id);
        let culprit = match blame {
            Blame::FirstFailure => failed.min_by_key(|child| child.ended),
            // A guard that says no is a cause only if no branch failed.
            Blame::LatestFailure | Blame::FailsAnyway | Blame::FailsAfterSuccess => {
                failed.max_by_key(|child| (!child.info.row.is_guard, child.weight, child.ended))
            }
        };
        let is_forced = blame == Blame::FailsAnyway || (blame == Blame::FailsAfterSuccess && just_succeeded.is_some());
        match (culprit, is_forced) {
            (Some(child), true) => (Some(child.info.id), child.weight.min(Relevance::ForcedOverFailure)),
            (Some(child), false) => (Some(child.info.id), child.weight),
            (None, true) => (None, Relevance::Forced),
            (None, false) => (just_succeeded, Relevance::Real),
        }
    }

    /// Those whose latest run lies within the parent's, and failed.
    fn failed_children(&self, parent: NodeId) -> impl Iterator<Item = &Run> {
        let Run { info, began, .. } = self.nodes[parent.index()];
        let child_at = move |index: usize| self.nodes.get(index).filter(|node| node.info.parent == Some(info.id));
        iter::successors(child_at(parent.index() + 1), move |child| {
            child_at(child.info.id.index() + child.info.size as usize)
        })
        .filter(move |child| child.ended > began && !child.succeeded)
    }
}
