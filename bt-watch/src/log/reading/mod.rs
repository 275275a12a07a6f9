//! For `bt view`, which requires this very version.

mod messages;
mod story;

pub use story::{Story, read};
