mod endpoint;
mod goal;
mod goal_ids;
mod leaf;
mod server;

pub use endpoint::ActionEndpoint;
pub use goal_ids::GoalIds;
pub use leaf::{ActionClient, ActionLeaf, ActionNode};
