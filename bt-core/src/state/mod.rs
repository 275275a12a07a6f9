//! What nodes remember.

mod all_skipped;
mod bits;
mod child_run;
mod cursor;
mod setting;
mod stopwatch;
mod supervised;

pub(crate) use all_skipped::AllSkipped;
pub(crate) use bits::Bits;
pub(crate) use child_run::ChildRun;
pub(crate) use cursor::Cursor;
pub use setting::{FixedCount, FixedDuration, FixedFlag, Forever, Sampled, Setting, Stored};
pub(crate) use stopwatch::Stopwatch;
pub(crate) use supervised::Supervised;
