mod endpoint;
mod leaf;

pub use endpoint::{Delivery, subscribe};
pub use leaf::{IfStale, Topic, TopicLeaf, TopicNode};
