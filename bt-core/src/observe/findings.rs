//! What a `Monitor` answers with.

use core::fmt;

use crate::model::{NodeInfo, Status};

/// Where a node stands after the tree's latest tick or halt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum NodeState {
    /// It was not reached.
    Idle,
    /// It was ticked, and this was its last answer.
    Ticked(Status),
    /// It was running, and was halted.
    Halted,
    /// It is a node of an imported tree, and was skipped.
    Skipped,
}

impl fmt::Display for NodeState {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Idle => formatter.pad("Idle"),
            Self::Ticked(status) => status.fmt(formatter),
            Self::Halted => formatter.pad("Halted"),
            Self::Skipped => formatter.pad("Skipped"),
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
