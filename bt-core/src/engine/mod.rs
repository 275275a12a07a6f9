//! The machinery behind `tree!`. Generated code names it; nothing here is promised to users.

#![expect(clippy::inline_always, reason = "a node is only cheap once this plumbing folds into it")]

mod bits;
mod branch;
pub mod check;
mod closure;
mod cursor;
mod embedded;
mod guard;
mod inlining;
mod leaf;
mod list;
mod named;
mod protocol;
mod root;
mod setting;
mod shape;
mod stopwatch;
mod tuples;
mod watch;

pub(crate) use bits::Bits;
pub use branch::{Branch, ChildNodes, Policy};
pub use bt_macros::tree;
pub use closure::{DoNothing, Outcome, Reads, Succeeds, Writes, call_once};
pub(crate) use cursor::Cursor;
pub use embedded::{Embedded, Lens, Visit, WholeContext};
pub use guard::Guard;
pub(crate) use inlining::stop_hoisting;
pub use inlining::{Copies, weight_of_tree};
pub use leaf::{Leaf, LeafLogic};
pub use list::Nodes;
pub use named::{Closure, LensBody, ReadBody, WriteBody};
pub use protocol::{Call, Entry, Memory, Scope, Step};
pub use root::{AnyContext, Root, Witness};
pub use setting::{FixedCount, FixedDuration, FixedFlag, Forever, Sampled, Setting, Stored};
pub use shape::{Row, Search, Shape, Table};
pub(crate) use stopwatch::Stopwatch;
pub use watch::{ErasedProbe, Probe, Silent, Sink, Watch};
