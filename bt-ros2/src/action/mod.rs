mod endpoint;
mod goal;
mod leaf;
mod server;

pub use endpoint::ActionEndpoint;
pub use leaf::{ActionClient, ActionLeaf, ActionNode};
