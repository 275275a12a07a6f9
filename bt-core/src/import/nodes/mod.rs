//! The logic that only XML has. `S` is always a generated type that stands for the node's code.

mod call;
mod conditioned;
mod looping;
mod once;
mod precondition;
mod scripted;
mod updated;
mod users;

pub use call::SharedCall;
pub use conditioned::{Conditioned, Conditions};
pub use looping::{Items, Loop};
pub use once::OnceThenSkip;
pub use precondition::Precondition;
pub use scripted::Scripted;
pub use updated::Updated;
pub use users::{Custom, Leaf, LeafFor, Lends, Wired, kind};
