use alloc::vec::Vec;
use core::{fmt, iter};

use super::{Event, Observer};
use crate::Status;
use crate::describe::{Describe, NodeId, NodeInfo};
use crate::export::TextLine;

/// Answers "what is the tree doing, and why?". Needs the feature `alloc`.
///
/// It allocates only in [`new`](Self::new), and follows the one tree given there: make a new monitor
/// when you swap a boxed tree. Printing it shows the tree with each node's state and counts.
///
/// ```
/// use bt_core::{observe::Monitor, prelude::*};
///
/// let mut tree = tree! {
///     context = bool;
///     reactive_sequence { "localized": condition(|ok| *ok), "drive": always_running }
/// };
/// let mut monitor = Monitor::new(&tree);
///
/// tree.tick_observed(&mut true, &mut monitor);
/// assert_eq!(monitor.running().last().unwrap().name(), "drive");
///
/// tree.tick_observed(&mut false, &mut monitor);
/// assert_eq!(monitor.failure_path().last().unwrap().name(), "localized");
/// assert_eq!(monitor.preemptions().next().unwrap().to_string(), "drive was halted by localized");
/// ```
#[derive(Clone, Debug)]
pub struct Monitor {
    nodes: Vec<Record>,
    /// Counts the tree's ticks and halts.
    call: u64,
    /// The innermost node whose tick has not returned.
    open: Option<NodeId>,
    failure_path: Vec<NodeId>,
}

#[derive(Clone, Debug)]
struct Record {
    info: NodeInfo,
    state: NodeState,
    /// The call that set `state`.
    call: u64,
    counts: Counts,
    /// The child that answered last in this tick.
    last_answer: Option<NodeId>,
    /// Children that ended in this run.
    last_success: Option<NodeId>,
    last_failure: Option<NodeId>,
    /// The child that explains the latest result.
    cause: Option<NodeId>,
    /// The call in which this was last the outermost node of a halt, and who did it.
    preempted: Option<(u64, Option<NodeId>)>,
}

/// Where a node stands after the tree's latest tick or halt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeState {
    /// It was not reached.
    Idle,
    /// It was ticked, and this was its last answer.
    Ticked(Status),
    /// It was running, and was halted.
    Halted,
}

const RUNNING: NodeState = NodeState::Ticked(Status::Running);

impl fmt::Display for NodeState {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Idle => formatter.pad("Idle"),
            Self::Ticked(status) => status.fmt(formatter),
            Self::Halted => formatter.pad("Halted"),
        }
    }
}

/// What has happened to one node so far. Many halts beside a guard mean that the guard oscillates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// How often it was ticked.
    pub ticks: u64,
    /// How often it succeeded.
    pub successes: u64,
    /// How often it failed.
    pub failures: u64,
    /// How often it was halted.
    pub halts: u64,
}

/// A running branch that was halted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preemption {
    /// The top of the branch.
    pub halted: NodeInfo,
    /// The sibling whose answer caused it, or else the parent, as for `timeout` and `switch`. `None`
    /// if the whole tree was halted.
    pub by: Option<NodeInfo>,
}

impl fmt::Display for Preemption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} was halted by {}", self.halted.name(), self.by.map_or("the caller", |by| by.name()))
    }
}

impl Monitor {
    /// A monitor for `tree`, which has heard nothing yet.
    #[must_use]
    pub fn new(tree: &impl Describe) -> Self {
        let record = |info| Record {
            info,
            state: NodeState::Idle,
            call: 0,
            counts: Counts::default(),
            last_answer: None,
            last_success: None,
            last_failure: None,
            cause: None,
            preempted: None,
        };
        let nodes: Vec<Record> = tree.nodes().map(record).collect();
        let levels = nodes.iter().map(|node| node.info.depth() + 1).max().unwrap_or(0);
        Self { nodes, call: 0, open: None, failure_path: Vec::with_capacity(levels) }
    }

    /// What the latest tick or halt did with a node.
    #[must_use]
    pub fn state(&self, id: NodeId) -> NodeState {
        self.record(id).filter(|node| node.call == self.call).map_or(NodeState::Idle, |node| node.state)
    }

    /// A node's counts since this monitor was made.
    #[must_use]
    pub fn counts(&self, id: NodeId) -> Counts {
        self.record(id).map(|node| node.counts).unwrap_or_default()
    }

    /// The nodes that are running now, from the root down. A `parallel` gives several branches.
    pub fn running(&self) -> impl Iterator<Item = NodeInfo> {
        self.nodes().filter(|node| self.state(node.id) == RUNNING)
    }

    /// From the root to the leaf that caused the tree's most recent Failure. Empty before the first.
    ///
    /// It ends above the leaves when a node failed on its own account, as a `timeout` does.
    pub fn failure_path(&self) -> impl Iterator<Item = NodeInfo> {
        self.failure_path.iter().filter_map(|&id| self.info(id))
    }

    /// From any node down to the one that caused its latest Success or Failure. It explains a failure
    /// that a parent has absorbed.
    pub fn cause_of(&self, id: NodeId) -> impl Iterator<Item = NodeInfo> {
        causes(&self.nodes, id).filter_map(|id| self.info(id))
    }

    /// The branches that the latest tick or halt cut short, in reading order.
    pub fn preemptions(&self) -> impl Iterator<Item = Preemption> {
        self.nodes.iter().filter_map(|node| self.preemption(node.info.id))
    }

    pub(crate) fn preemption(&self, id: NodeId) -> Option<Preemption> {
        let node = self.record(id)?;
        let (_, by) = node.preempted.filter(|&(call, _)| call == self.call)?;
        Some(Preemption { halted: node.info, by: by.and_then(|by| self.info(by)) })
    }

    pub(crate) fn nodes(&self) -> impl ExactSizeIterator<Item = NodeInfo> {
        self.nodes.iter().map(|node| node.info)
    }

    pub(crate) fn info(&self, id: NodeId) -> Option<NodeInfo> {
        self.record(id).map(|node| node.info)
    }

    /// Whether the node is in the middle of a run, even if this tick has not reached it yet.
    pub(crate) fn is_in_run(&self, id: NodeId) -> bool {
        self.record(id).is_some_and(|node| node.state == RUNNING)
    }

    fn record(&self, id: NodeId) -> Option<&Record> {
        self.nodes.get(id.index())
    }

    fn set_state(&mut self, id: NodeId, state: NodeState) {
        let node = &mut self.nodes[id.index()];
        (node.state, node.call) = (state, self.call);
    }

    fn on_tick(&mut self, id: NodeId) {
        let node = &mut self.nodes[id.index()];
        if node.state != RUNNING {
            (node.last_success, node.last_failure) = (None, None);
        }
        node.last_answer = None;
        node.counts.ticks += 1;
        self.open = Some(id);
        // If the tick panics, this is where it was.
        self.set_state(id, RUNNING);
    }

    fn on_result(&mut self, id: NodeId, status: Status) {
        self.set_state(id, NodeState::Ticked(status));
        let node = &mut self.nodes[id.index()];
        match status {
            Status::Success => {
                node.counts.successes += 1;
                node.cause = node.last_success.or(node.last_failure);
            }
            Status::Failure => {
                node.counts.failures += 1;
                node.cause = node.last_failure.or(node.last_success);
            }
            Status::Running => {}
        }
        self.open = node.info.parent;
        match self.open {
            Some(parent) => self.nodes[parent.index()].hear_child(id, status),
            None if status == Status::Failure => {
                self.failure_path.clear();
                self.failure_path.extend(causes(&self.nodes, id));
            }
            None => {}
        }
    }

    fn on_halt(&mut self, id: NodeId) {
        self.set_state(id, NodeState::Halted);
        let parent = self.nodes[id.index()].info.parent;
        if parent == self.open {
            let by = parent.map(|parent| self.preemptor(id, parent));
            self.nodes[id.index()].preempted = Some((self.call, by));
        }
        self.nodes[id.index()].counts.halts += 1;
    }

    fn preemptor(&self, halted: NodeId, parent: NodeId) -> NodeId {
        let Record { info, last_answer, last_failure, .. } = self.nodes[parent.index()];
        // A `priority` arm that ends because its own guard turned false is not the later guards' doing.
        let is_own_guard = |guard: &NodeInfo| {
            guard.parent == Some(parent)
                && guard.id.0 + guard.size == halted.0
                && self.state(guard.id) == NodeState::Ticked(Status::Failure)
        };
        let earlier = self.nodes[parent.index()..halted.index()].iter().map(|node| node.info);
        let own_guard = (info.kind() == "priority" && last_failure.is_some()).then(|| earlier.rev().find(is_own_guard));
        own_guard.flatten().map(|guard| guard.id).or(last_answer.filter(|&answer| answer != halted)).unwrap_or(parent)
    }

    fn on_interrupted(&mut self, id: NodeId) {
        let info = self.nodes[id.index()].info;
        self.open = info.parent;
        for beneath in (id.0..id.0 + info.size).map(NodeId) {
            if self.is_in_run(beneath) {
                self.set_state(beneath, NodeState::Halted);
            }
        }
    }
}

impl Record {
    fn hear_child(&mut self, child: NodeId, status: Status) {
        self.last_answer = Some(child);
        match status {
            Status::Success => self.last_success = Some(child),
            // The step's failure is the cause, however the cleanup ends.
            Status::Failure if self.info.kind() == "try_catch" && self.last_failure.is_some() => {}
            Status::Failure => self.last_failure = Some(child),
            Status::Running => {}
        }
    }
}

fn causes(nodes: &[Record], from: NodeId) -> impl Iterator<Item = NodeId> {
    iter::successors(Some(from), |id| nodes.get(id.index())?.cause)
}

impl Observer for Monitor {
    fn event(&mut self, event: Event) {
        if self.record(event.node()).is_none() {
            return;
        }
        self.call += u64::from(event.begins_call());
        match event {
            Event::Tick(id) => self.on_tick(id),
            Event::Result(id, status) => self.on_result(id, status),
            Event::Halt(id) => self.on_halt(id),
            Event::Interrupted(id) => self.on_interrupted(id),
        }
    }
}

impl fmt::Display for Monitor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "state    ticks  halts  node")?;
        self.nodes.iter().try_for_each(|Record { info, counts: Counts { ticks, halts, .. }, .. }| {
            writeln!(formatter, "{:<7}{ticks:>7}{halts:>7}  {}", self.state(info.id), TextLine(*info))
        })
    }
}
