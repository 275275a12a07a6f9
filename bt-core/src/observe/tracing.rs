use alloc::vec::Vec;

use tracing::Span;

use super::identity::TreeIdentity;
use crate::model::{Event, NodeId, NodeInfo};
use crate::traits::Observer;
use crate::tree::Describe;

/// Reports to [`tracing`], with the target `bt_core`. Needs the feature `tracing`.
///
/// Each node's tick is a `DEBUG` span named `tick`, so what a leaf logs appears beneath its place in
/// the tree. A result is a `DEBUG` event, a halt is `INFO`, and a fault or a recovery from a panic is `WARN`.
/// All carry the fields `node`, `kind` and `id`. A tree that it was not made for gets one `WARN`, and
/// nothing else.
///
/// ```
/// use bt_core::{observe::Tracing, prelude::*};
///
/// let mut tree = tree! { "idle": always_running };
/// let mut tracing = Tracing::new(&tree);
/// assert_eq!(tree.tick_observed(&mut (), &mut tracing), Status::Running);
/// ```
#[derive(Debug)]
pub struct Tracing {
    nodes: Vec<NodeInfo>,
    identity: TreeIdentity,
    /// Entered by hand, as `EnteredSpan` would stop a `Runner` from moving between threads.
    entered: Vec<(NodeId, Span)>,
}

impl Tracing {
    /// An observer for `tree`.
    #[must_use]
    pub fn new(tree: &impl Describe) -> Self {
        Self { nodes: tree.nodes().collect(), identity: TreeIdentity::of(tree), entered: Vec::new() }
    }

    /// Leaves the span of `outermost` and all within it, which a panic may have left open.
    fn exit(&mut self, outermost: NodeId) {
        while let Some((_, span)) = self.entered.pop_if(|(node, _)| *node >= outermost) {
            span.with_subscriber(|(id, subscriber)| subscriber.exit(id));
        }
    }
}

impl Observer for Tracing {
    fn event(&mut self, event: Event) {
        let was_foreign = self.identity.is_foreign;
        if matches!(event, Event::Began(tree) if self.identity.begin(tree)) && !was_foreign {
            tracing::warn!(target: "bt_core", "ignoring a tree that this observer was not made for");
        }
        let Some(info) = self.nodes.get(event.node().index()).filter(|_| !self.identity.is_foreign) else { return };
        let (node, kind, id) = (info.name(), info.kind(), info.id().index());
        match event {
            Event::Tick(ticked) => {
                let span = tracing::debug_span!(target: "bt_core", "tick", node, kind, id);
                span.with_subscriber(|(id, subscriber)| subscriber.enter(id));
                self.entered.push((ticked, span));
            }
            Event::Result(ticked, status) => {
                tracing::debug!(target: "bt_core", node, kind, id, %status, "result");
                self.exit(ticked);
            }
            Event::Skipped(ticked) => {
                tracing::debug!(target: "bt_core", node, kind, id, "skipped");
                self.exit(ticked);
            }
            Event::Fault(_, fault) => tracing::warn!(target: "bt_core", node, kind, id, "{fault}"),
            Event::Halt(_) => tracing::info!(target: "bt_core", node, kind, id, "halt"),
            Event::Interrupted(root) => {
                self.exit(root);
                tracing::warn!(target: "bt_core", node, kind, id, "halting after a panic");
            }
            Event::Unwinding(left) => self.exit(left),
            Event::Began(_) | Event::Ended => {}
        }
    }
}

impl Drop for Tracing {
    fn drop(&mut self) {
        self.exit(NodeId::ROOT);
    }
}
