//! Plain data: statuses, events, and the description of each node.

mod event;
#[doc(hidden)]
mod kind;
mod node_id;
mod node_info;
#[doc(hidden)]
mod row;
mod status;

pub use event::Event;
#[cfg(feature = "alloc")]
pub use kind::Blame;
#[cfg(feature = "xml")]
pub use kind::xml::{Element, Format, Port};
pub use kind::{Kind, Role, kinds};
pub use node_id::NodeId;
pub use node_info::NodeInfo;
pub use row::{Row, Table};
pub use status::Status;
