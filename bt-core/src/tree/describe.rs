use core::iter;

use crate::model::{Claims, NodeId, NodeInfo};
use crate::protocol::{Search, Shape, Traits};

/// The nodes of a tree, subtrees included. Every tree implements it; do not implement it yourself.
///
/// A `subtree` is a node of its own, whose one child is the other tree's root.
pub trait Describe: Shape {
    /// Of its root.
    #[doc(hidden)]
    const __TRAITS: Traits;

    /// A box hides them.
    #[doc(hidden)]
    const __CLAIMS: Claims = Claims::NONE;

    /// How many nodes the tree has.
    fn node_count(&self) -> usize {
        self.__size() as usize
    }

    /// The node with this id, unless the id comes from a larger tree.
    fn node(&self, id: NodeId) -> Option<NodeInfo> {
        Search::find(id, |search| self.__search(search))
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
    const __TRAITS: Traits = T::__TRAITS;
    const __CLAIMS: Claims = T::__CLAIMS;
}
