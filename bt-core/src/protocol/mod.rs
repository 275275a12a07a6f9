//! What a parent and a child tell each other, and the traits that a node implements.
//!
//! `C` is always the user's context, and `L` the tree's [`Locals`].

mod answer;
mod callback;
mod children;
mod entry;
mod env;
mod link;
mod locals;
mod logic;
mod search;
mod shape;
mod siblings;
mod unwind;

pub use answer::Answer;
pub use callback::{Reads, Value, Writes};
pub use children::{Children, Route, Sweep};
pub use entry::{Call, End, Entry, Forget, Step};
pub use env::Env;
pub use link::{AnyLink, Caller, Link, Linked, Unlinked, Wake};
pub use locals::{Locals, Time};
pub use logic::{Logic, Memory, Runs};
pub use search::Search;
pub use shape::{Shape, shape_of};
pub(crate) use siblings::at_most_255;
pub use siblings::{Siblings, Traits};
pub(crate) use unwind::on_unwind;
