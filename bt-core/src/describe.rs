//! What a tree is made of. Reading it needs no allocator.
//!
//! ```
//! use bt_core::{describe::Describe, prelude::*};
//!
//! let tree = tree! { "dock": retry(3) { condition(|docked: &bool| *docked) } };
//! let names: Vec<&str> = tree.nodes().map(|node| node.name()).collect();
//! assert_eq!(names, ["dock", "condition(|docked: &bool| *docked)"]);
//! ```

use core::{fmt, iter};

use crate::engine::{Row, Search, Shape};

/// A node's place in its tree: the root is 0, and the rest follow in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The root of every tree.
    pub const ROOT: Self = Self(0);

    /// The id as a number below [`Describe::node_count`], for indexing your own tables.
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The nodes of a tree, subtrees included. Every tree implements it; do not implement it yourself.
///
/// A `subtree` is a node of its own, whose one child is the other tree's root.
pub trait Describe: Shape {
    /// Guides inlining where this is a subtree.
    #[doc(hidden)]
    const __WEIGHT: usize;

    /// How many nodes the tree has.
    fn node_count(&self) -> usize {
        self.__size() as usize
    }

    /// The node with this id, unless the id comes from a larger tree.
    fn node(&self, id: NodeId) -> Option<NodeInfo> {
        Search::find(self, id)
    }

    /// Every node, in reading order: each parent comes before its children.
    fn nodes(&self) -> impl Iterator<Item = NodeInfo> {
        (0..self.__size()).filter_map(|index| self.node(NodeId(index)))
    }

    /// The children of a node, first to last. Under `priority`, guards and branches alternate.
    fn children(&self, id: NodeId) -> impl Iterator<Item = NodeInfo> {
        let child_at = move |index: u32| self.node(NodeId(index)).filter(|node| node.parent == Some(id));
        iter::successors(child_at(id.0 + 1), move |child| child_at(child.id.0 + child.size))
    }
}

impl<T: Describe> Describe for &mut T {
    const __WEIGHT: usize = T::__WEIGHT;
}

/// One node, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeInfo {
    pub(crate) id: NodeId,
    pub(crate) parent: Option<NodeId>,
    pub(crate) depth: u32,
    /// This node and all beneath it.
    pub(crate) size: u32,
    pub(crate) row: &'static Row,
}

impl NodeInfo {
    /// The id that [events](crate::observe::Event) use for this node.
    #[must_use]
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// The parent; the root has none.
    #[must_use]
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// How many ancestors the node has.
    #[must_use]
    pub fn depth(&self) -> usize {
        self.depth as usize
    }

    /// Whether the node has no children.
    #[must_use]
    pub fn is_leaf(&self) -> bool {
        self.size == 1
    }

    /// The keyword, such as `"retry"`.
    #[must_use]
    pub fn kind(&self) -> &'static str {
        self.row.kind
    }

    /// The `"label":` written before the node.
    #[must_use]
    pub fn label(&self) -> Option<&'static str> {
        self.row.label
    }

    /// The label; failing that, a leaf's source text or another node's keyword.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.row.label.unwrap_or(if self.is_leaf() { self.row.source } else { self.row.kind })
    }

    /// The source text without label and children, such as `"retry(3)"`. Its spacing may vary.
    #[must_use]
    pub fn source(&self) -> &'static str {
        self.row.source
    }

    /// The source text between the parentheses, or `""`.
    #[must_use]
    pub fn arguments(&self) -> &'static str {
        let after_keyword = self.row.source.split_once('(').map_or("", |(_, rest)| rest);
        after_keyword.strip_suffix(')').unwrap_or("")
    }

    /// The node's part in an arm: its pattern under `switch`, and `"if"`, `"then"` or `"else"`
    /// under `priority`.
    #[must_use]
    pub fn arm(&self) -> Option<&'static str> {
        self.row.arm
    }

    /// The source file, as `file!()` gives it.
    #[must_use]
    pub fn file(&self) -> &'static str {
        self.row.file
    }

    /// The line of the keyword, from 1.
    #[must_use]
    pub fn line(&self) -> u32 {
        self.row.line
    }
}

/// The label in quotes, if any, and the source text, on one line: `"dock": retry(3)`.
impl fmt::Display for NodeInfo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = self.row.label {
            write!(formatter, "{label:?}: ")?;
        }
        formatter.write_str(self.row.source)
    }
}
