mod endpoint;
mod leaf;

pub use endpoint::ServiceEndpoint;
pub use leaf::{ServiceClient, ServiceLeaf, ServiceNode};
