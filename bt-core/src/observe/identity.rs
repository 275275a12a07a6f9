use crate::model::TreeId;
use crate::tree::Describe;

/// Tells the tree that an observer was made for from others.
#[derive(Clone, Debug, Default)]
pub struct TreeIdentity {
    own: TreeId,
    /// Whether the latest call was another tree's.
    pub is_foreign: bool,
}

impl TreeIdentity {
    pub fn of(tree: &impl Describe) -> Self {
        Self { own: tree.tree_id(), is_foreign: false }
    }

    /// A call of `tree` begins. Returns whether that is another tree.
    #[inline]
    pub fn begin(&mut self, tree: TreeId) -> bool {
        self.is_foreign = tree != self.own;
        self.is_foreign
    }
}
