//! ROS 2 actions, services and topics as leaves, for `tree!` and for XML. No tick blocks, and a halt cancels the goal.
//!
//! Make one [`Ros`], a client of it for each server, and leaves of those. An [`ActionNode`], [`ServiceNode`] or [`TopicNode`] joins a
//! leaf to your context or ports. The manual's page "ROS 2" shows the whole.

#![warn(missing_docs)]

// Each module imports only from those above it.
mod failure;

mod panics;

mod options;

mod network;

mod types;

mod call;

mod handover;

mod worker;

mod action;

mod service;

mod topic;

mod ports;

mod ros;

pub use action::{ActionClient, ActionLeaf, ActionNode};
pub use failure::{Failure, Leftover, SetupError};
// The example's simulated servers obey the same settings through this.
#[doc(hidden)]
pub use network::join as __join_network;
pub use options::{Limits, Middleware, Options};
pub use ros::Ros;
pub use service::{ServiceClient, ServiceLeaf, ServiceNode};
pub use topic::{Delivery, IfStale, Topic, TopicLeaf, TopicNode};
pub use types::{ActionType, Message, ServiceType};

#[cfg(doctest)]
#[doc = include_str!("../../docs/ros2.md")]
mod manual {}
