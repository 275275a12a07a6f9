//! What only the code of `include_tree!` and `derive(Ports)` names.

#[cfg(feature = "alloc")]
pub use alloc::string::String;
#[cfg(feature = "alloc")]
pub use alloc::vec::Vec;

pub use super::abilities::{Abilities, Between, Lacks, LacksBetween, Parser, Reading, either};
pub use super::blackboard::{Board, Code, Imported, Read, WriteCount, literal};
pub use super::errors::{OrFault, Spot};
pub use super::nodes::{
    Conditioned, Conditions, Custom, Items, Leaf, LeafFor, Lends, Loop, OnceThenSkip, Precondition, Scripted,
    SharedCall, Updated, Wired, kind,
};
pub use super::outline::Outline;
pub use super::pool::Pool;
pub use super::ports::{Field, HasPort};
pub use super::script::{Operand, Scratch, Value, ops};
pub use super::verify::{Buildable, Unknown, missing_port, port_index, takes_children};
pub use super::wire::Wire;
pub use crate::model::{Direction, Kind, Message, Need, PortInfo, Written};
pub use crate::protocol::Answer;
pub use crate::state::{FixedQuorum, Quorum};
