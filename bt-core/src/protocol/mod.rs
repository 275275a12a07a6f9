//! What a parent and a child tell each other, and the traits that a node implements.
//!
//! `C` is always the user's context, and `L` the tree's [`Locals`].

mod answer;
mod callback;
mod children;
mod cut;
mod entry;
mod env;
mod forecast;
mod link;
mod locals;
mod logic;
mod phase;
mod search;
mod shape;
mod siblings;
mod unwind;

pub use answer::Answer;
pub use callback::{DoNothing, Reads, Takes, Value, WithLocals, Writes};
pub use children::{Children, Route, Sweep};
pub use cut::{Cut, Forget};
pub use entry::{Call, End, Entry, Pickup, Step};
pub use env::Env;
pub use forecast::{Fails, Forecast};
pub use link::{AnyLink, Caller, Link, Linked, Unlinked, Wake};
pub use locals::{Inherited, Locals, Time, Variables};
pub use logic::{Logic, Memory, Runs};
pub use phase::Phase;
pub use search::Search;
pub use shape::{Fingerprint, Shape, shape_of};
pub(crate) use siblings::at_most_255;
pub use siblings::{Parent, Siblings, Traits};
pub(crate) use unwind::on_unwind;

pub use crate::archive::Archive;
pub(crate) use env::tell;
