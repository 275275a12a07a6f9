//! Code for `bt-core` itself, so that it repeats no fact of this crate.

mod facts;
mod tick_path;

pub use facts::{argument_names, each_tuple, kinds, lost_place_help, retries_per_tick, standings};
pub use tick_path::tick_path;
