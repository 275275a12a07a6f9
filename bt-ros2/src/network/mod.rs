mod distribution;
mod join;
#[cfg(target_os = "linux")]
mod loopback;
mod settings;

pub use join::{Network, join};
