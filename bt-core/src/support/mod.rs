//! What only generated code names. Nothing here is promised to users.

pub mod check;
mod closures;
mod named;
mod outcome;
mod parameters;

pub use closures::{DoNothing, call_once, future_of, taking_output};
pub use named::{Closure, LensBody, ReadBody, WriteBody, traits_of};
pub use outcome::{Outcome, Succeeds};
pub use parameters::{borrow, lend, take};

pub use crate::dispatch::{Absent, AnyContext, Halves, Projected, Root, Subtree, Visit};
#[cfg(feature = "import")]
pub use crate::import::generated as import;
pub use crate::model::{Row, Table, kinds};
pub use crate::protocol::{End, Entry, Link, Shape, Traits, Value, shape_of};
pub use crate::state::{FixedCount, FixedDuration, FixedFlag, Forever, Sampled, Stored};
