//! Joins the tables that `tree!` writes into one description, across subtrees.

use crate::model::{NodeId, NodeInfo, Row};

/// A descent towards one node.
pub struct Search {
    target: NodeId,
    next: NodeId,
    parent: Option<NodeId>,
    depth: u32,
    /// Starts at the row of `next`; empty once the target is found.
    rows: &'static [Row],
    found: Option<NodeInfo>,
}

impl Search {
    pub(crate) fn find(target: NodeId, offer_nodes: impl FnOnce(&mut Self)) -> Option<NodeInfo> {
        let mut search = Self { target, next: NodeId::ROOT, parent: None, depth: 0, rows: &[], found: None };
        offer_nodes(&mut search);
        search.found
    }

    pub(crate) fn read_from(&mut self, rows: &'static [Row]) {
        self.rows = rows;
    }

    /// Takes the next node, of `size` nodes in all, and says whether the target lies beneath it.
    pub(crate) fn enters(&mut self, size: u32) -> bool {
        let Some((row, beneath)) = self.rows.split_first() else { return false };
        let id = self.next;
        if id == self.target {
            self.found = Some(NodeInfo { id, parent: self.parent, depth: self.depth, size, row });
            self.rows = &[];
            return false;
        }
        let enters = self.target.0 < id.0 + size;
        if enters {
            self.parent = Some(id);
            self.depth += 1;
            self.next.0 += 1;
            self.rows = beneath;
        } else {
            self.next.0 += size;
            self.rows = self.rows.get(row.rows..).unwrap_or_default();
        }
        enters
    }
}
