//! Trees as programs have them: ticked from two places, with leaves that are not inlined.
//!
//! Each hand-written twin keeps the halting promise, and copes with any answer of a leaf, as the tree does.

mod chains;
mod choices;
mod custom;
mod errand;
mod finishing;
mod input;
mod interrupted;
mod large;
mod navigation;
#[cfg(feature = "newer-keywords")]
mod newer;
mod parallel;
mod priority;
mod quorums;
pub(crate) mod robot;
mod sequences;
mod subtrees;
mod timed_chains;
mod timers;

mod all;

pub use all::contestants;
