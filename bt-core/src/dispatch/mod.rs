//! Joins logic into trees, and carries ticks, halts and events through them.
//!
//! A node is its logic and, beside that, a tuple of its children. A tree is a [`Root`] around one node.

mod children;
mod family;
mod halves;
mod inlining;
mod node;
mod projected;
mod root;
mod subtree;
mod tuning;
mod tuples;

pub use halves::Halves;
pub use inlining::weight_of_tree;
pub use projected::{Lens, Projected, Visit};
pub use root::{AnyContext, Root};
pub use subtree::Subtree;
pub use tuples::Absent;
