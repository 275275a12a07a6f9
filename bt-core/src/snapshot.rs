//! Lets your own actions, conditions and controls take part in a [snapshot](crate::Tree::snapshot_into), and tells what a
//! [migration](crate::Tree::migrate) could not keep.
//!
//! [`Restored::CarryOn`](crate::Restored::CarryOn) continues a running action without a `start`, if the action saved the
//! fields that change during a run.
//!
//! ```
//! use bt_core::snapshot::{Reader, Writer};
//! use bt_core::{Restored, SnapshotError, prelude::*};
//!
//! struct Walk { steps: u32 }
//!
//! impl Action<()> for Walk {
//!     fn start(&mut self, _: &mut ()) {
//!         self.steps = 0;
//!     }
//!     fn tick(&mut self, _: &mut ()) -> Status {
//!         self.steps += 1;
//!         if self.steps < 3 { Status::Running } else { Status::Success }
//!     }
//!     fn halt(&mut self, _: &mut ()) {}
//!
//!     fn save_progress(&self, to: &mut Writer<'_>) {
//!         to.bytes(&self.steps.to_le_bytes());
//!     }
//!     fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
//!         self.steps = u32::from_le_bytes(from.bytes()?);
//!         Ok(())
//!     }
//! }
//!
//! let walk = || tree! { action(Walk { steps: 0 }) };
//! let (mut saved, mut loaded, mut buffer) = (walk(), walk(), [0; 128]);
//! saved.tick(&mut ());
//! saved.tick(&mut ());
//! loaded.restore(saved.snapshot_into(&mut (), &mut buffer)?, &mut (), Restored::CarryOn)?;
//! assert_eq!(loaded.tick(&mut ()), Status::Success);
//! # Ok::<(), SnapshotError>(())
//! ```

pub use crate::archive::{Change, Dropped, Migration, Mismatch, Name, Reader, Writer};
