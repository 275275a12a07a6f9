//! The log on disk. `docs/logs-and-live-views.md` gives the format.

mod file;
mod folder;
mod format;
mod health;
mod options;
pub mod reading;
mod writer;

pub use health::{Health, Losses};
pub use options::Log;
pub use writer::start;
