//! For `bt view`, which requires this very version.

mod messages;
mod story;

pub(super) use messages::each_message;
pub use story::{Story, read};
