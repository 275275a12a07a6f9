//! Joins the tables that `tree!` writes into one description, across subtrees.

use crate::describe::{NodeId, NodeInfo};

/// One node of one `tree!` call.
#[derive(Debug, PartialEq, Eq)]
pub struct Row {
    pub kind: &'static str,
    pub source: &'static str,
    pub label: Option<&'static str>,
    pub arm: Option<&'static str>,
    /// Literal arguments by parameter name. Durations are nanoseconds, and `forever` is -1.
    pub literals: &'static [(&'static str, i128)],
    pub file: &'static str,
    pub line: u32,
    /// This row and the rows beneath it. A subtree's nodes are in its own table.
    pub rows: usize,
}

/// The rows of one `tree!` call, in reading order. They are linked in only if something reads them.
pub trait Table {
    const ROWS: &'static [Row];
}

/// The part of a node that does not depend on the context.
pub trait Shape {
    /// The number of nodes. A method, since a constant cannot see through a box.
    #[doc(hidden)]
    fn __size(&self) -> u32;

    /// Offers each node to `search`, in order.
    #[doc(hidden)]
    fn __search(&self, search: &mut Search);

    #[doc(hidden)]
    fn __owes_end(&self) -> bool;

    #[doc(hidden)]
    fn __forget(&mut self, scope: super::Scope);
}

impl<T: Shape> Shape for &mut T {
    fn __size(&self) -> u32 {
        (**self).__size()
    }

    fn __search(&self, search: &mut Search) {
        (**self).__search(search);
    }

    fn __owes_end(&self) -> bool {
        (**self).__owes_end()
    }

    fn __forget(&mut self, scope: super::Scope) {
        (**self).__forget(scope);
    }
}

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
    pub(crate) fn find(tree: &(impl Shape + ?Sized), target: NodeId) -> Option<NodeInfo> {
        let mut search = Self { target, next: NodeId::ROOT, parent: None, depth: 0, rows: &[], found: None };
        tree.__search(&mut search);
        search.found
    }

    pub(super) fn read_from(&mut self, rows: &'static [Row]) {
        self.rows = rows;
    }

    /// Takes the next node, of `size` nodes in all, and says whether the target lies beneath it.
    pub(super) fn enters(&mut self, size: u32) -> bool {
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
