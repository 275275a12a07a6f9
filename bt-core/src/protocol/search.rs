//! Joins the tables that `tree!` writes into one description, across subtrees.

use crate::archive::Life;
use crate::model::{NodeId, NodeInfo, Row};

/// A descent towards one node.
pub struct Search {
    target: NodeId,
    next: NodeId,
    parent: Option<NodeId>,
    depth: u32,
    /// Starts at the row of `next`; empty once the target is found.
    rows: &'static [Row],
    /// Of the root of the tree that is offered next.
    pub(crate) life: Life,
    found: Option<Found>,
}

#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub info: NodeInfo,
    /// By its parents' account, which a panic leaves out of date.
    pub is_running: bool,
    /// Whether it, or a node beneath it, owes an end.
    pub owes_end: bool,
}

impl Search {
    /// `life` is the root's.
    pub(crate) fn find(target: NodeId, life: Life, offer_nodes: impl FnOnce(&mut Self)) -> Option<Found> {
        let mut search = Self { target, next: NodeId::ROOT, parent: None, depth: 0, rows: &[], life, found: None };
        offer_nodes(&mut search);
        search.found
    }

    pub(crate) fn read_from(&mut self, rows: &'static [Row]) {
        self.rows = rows;
    }

    /// Takes the next node, of `size` nodes in all, and says whether the target lies beneath it.
    pub(crate) fn enters(&mut self, size: u32, life: Life, owes_end: &dyn Fn() -> bool) -> bool {
        let Some((row, beneath)) = self.rows.split_first() else { return false };
        let id = self.next;
        if id == self.target {
            let info = NodeInfo { id, parent: self.parent, depth: self.depth, size, row };
            self.found = Some(Found { info, is_running: life == Life::Running, owes_end: owes_end() });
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
