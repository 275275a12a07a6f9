use super::{NodeId, Status};

/// Something that happened to one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// The node is about to be ticked. Its children's events follow, and then its `Result`.
    Tick(NodeId),
    /// The node answered its tick.
    Result(NodeId, Status),
    /// The running node is about to be halted. The halts of its running children follow.
    Halt(NodeId),
    /// A panic cut short the run of this node: the root, or a child of a custom node that caught the
    /// panic. Nothing beneath it goes on; a `Halt` follows for each action that had started.
    Interrupted(NodeId),
    /// Takes the place of `Result`. No keyword of `tree!` is ever skipped.
    #[doc(hidden)]
    Skipped(NodeId),
}

impl Event {
    /// The node that it happened to.
    #[must_use]
    pub fn node(self) -> NodeId {
        match self {
            Self::Tick(node)
            | Self::Result(node, _)
            | Self::Halt(node)
            | Self::Interrupted(node)
            | Self::Skipped(node) => node,
        }
    }
}
