//! What an imported tree needs at run time. `bt-syntax` reads the XML, and its code calls these.

#[doc(hidden)]
mod abilities;
#[doc(hidden)]
mod blackboard;
mod errors;
#[doc(hidden)]
pub mod generated;
#[doc(hidden)]
mod nodes;
#[doc(hidden)]
mod outline;
#[doc(hidden)]
mod pool;
mod ports;
#[doc(hidden)]
mod script;
#[doc(hidden)]
mod verify;
#[doc(hidden)]
mod wire;

pub use errors::{Fault, ImportError};
pub use ports::Ports;
