//! What nodes remember.

mod all_skipped;
mod bits;
mod child_run;
mod cursor;
mod setting;
mod span;
mod stopwatch;
mod supervised;
mod tuning;

pub(crate) use all_skipped::AllSkipped;
pub(crate) use bits::{Bits, has_bit};
pub(crate) use child_run::ChildRun;
pub(crate) use cursor::{Cursor, Left};
pub use setting::{
    FixedCount, FixedDuration, FixedFlag, FixedQuorum, Forever, Quorum, Sampled, Setting, Stored, Thresholds,
};
pub(crate) use stopwatch::Stopwatch;
pub(crate) use supervised::{Outputs, Supervised};
pub(crate) use tuning::{has_two_paths, in_rounds, knowing_running};
