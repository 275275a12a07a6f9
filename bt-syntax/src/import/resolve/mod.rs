//! From elements to one tree, with each subtree expanded in place and each key told from all others.

mod analysis;
mod built_in;
mod elements;
mod keys;
mod nav2;
mod resolver;
mod site;
mod spellings;
mod subtrees;
mod tree;
mod typing;
mod usage;

pub use analysis::{check, syntax};
pub use keys::{Initial, Key};
pub use nav2::Nav2;
pub use resolver::{Options, resolve};
pub use site::{Argument, Condition, Given, Meaning, Measure, Outcome, Queue, Setting, Site};
pub use spellings::{BLACKBOARD_CHECKS, ids, port_names};
pub use tree::{Branch, Tree};
pub use typing::{KeyType, Typed, infer, scalar_of};
pub use usage::{PortUse, Usage, usage};
