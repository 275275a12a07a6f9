//! What a tree is made of, and which of its nodes are running. Reading it needs no allocator.
//!
//! ```
//! use bt_core::prelude::*;
//!
//! let tree = tree! { "dock": retry(3) { condition(|docked: &bool| *docked) } };
//! let names: Vec<&str> = tree.nodes().map(|node| node.name()).collect();
//! assert_eq!(names, ["dock", "condition(|docked: &bool| *docked)"]);
//! ```

pub use crate::model::{NodeId, NodeInfo, TreeId};
pub use crate::tree::Describe;
