//! The log on disk. `docs/logs-and-live-views.md` gives the format.

mod encoder;
mod file;
mod folder;
mod format;
mod health;
mod ledger;
mod lock;
mod open_file;
mod options;
mod own_files;
pub mod reading;
mod shortage;
mod syncer;
mod tally;
mod writer;

pub use health::{Health, Losses, warn};
pub use options::Log;
pub use writer::start;
