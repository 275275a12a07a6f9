//! What only generated code names. Nothing here is promised to users.

pub mod check;
mod closures;
mod named;
mod outcome;
mod parameters;

pub use closures::{AsPart, call_once, future_output, output_of, probe_of, taking, taking_with_locals};
pub use named::{Closure, Held, Lasting, LensBody, ReadBody, TakeBody, WriteBody, traits_of};
pub use outcome::{Outcome, Succeeds};
pub use parameters::{borrow, lend, take};

pub use crate::archive::{Archive, Codec, Probe};
pub use crate::dispatch::{
    Absent, AnyContext, AtTime, Halves, LendsClock, NeedsClock, Projected, Root, Subtree, Visit,
};
#[cfg(feature = "import")]
pub use crate::import::generated as import;
pub use crate::model::{Row, Table, kinds};
pub use crate::protocol::{
    DoNothing, End, Entry, Inherited, Link, Pickup, Shape, Traits, Value, Variables, WithLocals, shape_of,
};
pub use crate::state::{
    Both, FixedCount, FixedDuration, FixedFlag, FixedReal, Forever, One, Sampled, Stored, Variable,
};
