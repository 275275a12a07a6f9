//! Trees as programs have them: ticked through a call, with leaves that are not inlined.
//!
//! Each hand-written twin keeps the halting promise, and copes with any answer of a leaf, as the tree does.

mod errand;
mod finishing;
mod parallel;
mod priority;
pub(crate) mod robot;
mod subtrees;
mod timers;

mod all;

pub use all::contestants;
