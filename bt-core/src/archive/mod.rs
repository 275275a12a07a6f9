//! The bytes of a snapshot. `docs/pausing-and-saving.md` gives the format.

mod codec;
mod envelope;
mod error;
mod packed;
pub(crate) mod parcel;
mod progress;
mod sink;
mod transfer;

pub use codec::{Codec, Probe};
pub(crate) use envelope::{open, seal};
pub use error::SnapshotError;
pub use packed::Packed;
pub use progress::{Reader, Writer};
pub(crate) use sink::{Buffer, Sink};
pub use transfer::{Archive, Life, Restored};
