//! What only the code of `include_tree!` and `derive(Ports)` names.

#[cfg(feature = "alloc")]
pub use alloc::string::String;
#[cfg(feature = "alloc")]
pub use alloc::vec::Vec;

pub use super::abilities::{Between, Lacks, LacksBetween, Of, Parser, Reading, either};
pub use super::blackboard::{Board, Code, Imported, Read, Writes, literal};
pub use super::errors::{Outcome, Spot};
pub use super::nodes::{
    Call, Calls, Conditioned, Conditions, Custom, Items, Leaf, LeafFor, Loop, OnceThenSkip, Precondition, Scripted,
    Updated, Wired, Wires, kind,
};
pub use super::outline::Outline;
pub use super::pool::Pool;
pub use super::ports::{Field, Port};
pub use super::script::{Operand, Scratch, Value, ops};
pub use super::verify::{Buildable, Unknown, missing_port, port_index, takes_children};
pub use super::wire::Wire;
pub use crate::model::{Direction, Kind, Message, Need, PortInfo, Written};
pub use crate::protocol::Answer;
pub use crate::state::{FixedQuorum, Quorum};
