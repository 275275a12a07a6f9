//! Behavior trees that compile to plain structs.
//!
//! ```
//! use bt_core::prelude::*;
//!
//! struct Robot { battery: f32, speed: f32 }
//!
//! let mut tree = tree! {
//!     context = Robot;
//!     reactive_sequence {
//!         condition(|r| r.battery > 0.2),
//!         action(|r| { r.speed = 1.0; Status::Running }, halt = |r| r.speed = 0.0),
//!     }
//! };
//!
//! let mut robot = Robot { battery: 0.9, speed: 0.0 };
//! assert_eq!(tree.tick(&mut robot), Status::Running);
//! robot.battery = 0.1;
//! assert_eq!(tree.tick(&mut robot), Status::Failure);
//! assert_eq!(robot.speed, 0.0); // halted within that tick
//! ```
//!
//! [`tree!`] gives the syntax, [`nodes`] lists every keyword, and [`Tree`] runs the result.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | `MonotonicClock` and the fixed-rate loop of [`Runner`]. Implies `alloc`. |
//! | `alloc` | `future` leaves, `DynTree` and `observe::Monitor`. |
//! | `tracing` | `observe::Tracing`, which emits spans and events. |
//! | `xml` | `export::xml`, for Groot2. |
//! | `replay` | `replay`, which records a run as an HTML page. |
//! | `testing` | `testing`, a kit for testing your trees. |
//!
//! With no features the crate needs neither `std` nor an allocator.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod action;
mod clock;
mod condition;
mod control;
pub mod describe;
#[doc(hidden)]
pub mod engine;
#[cfg(feature = "alloc")]
mod erased;
pub mod export;
mod macros;
pub mod nodes;
pub mod observe;
#[cfg(feature = "replay")]
pub mod replay;
mod runner;
mod status;
#[cfg(feature = "testing")]
pub mod testing;
mod tree;

pub use action::Action;
pub use clock::Clock;
#[cfg(feature = "std")]
pub use clock::MonotonicClock;
pub use condition::Condition;
pub use control::{Children, Control};
#[cfg(feature = "alloc")]
pub use erased::DynTree;
pub use runner::Runner;
#[cfg(feature = "std")]
pub use runner::{Beat, RunReport};
pub use status::Status;
pub use tree::Tree;

/// What nearly every file with a tree needs: `use bt_core::prelude::*;`.
pub mod prelude {
    pub use crate::{Action, Clock, Condition, Status, Tree, tree};
}
