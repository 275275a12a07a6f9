//! Hearing what a tree does.
//!
//! Pass an [`Observer`] to [`Tree::tick_observed`](crate::Tree::tick_observed). A plain `tick` is
//! compiled separately and pays nothing.

mod observer;

pub use observer::{Event, Observer};
