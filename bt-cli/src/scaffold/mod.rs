//! `bt scaffold`.

mod names;
mod plan;
mod print;

pub use print::program;
