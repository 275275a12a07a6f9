#[cfg(feature = "std")]
mod fixed_rate;
mod owner;
#[cfg(feature = "std")]
mod schedule;

#[cfg(feature = "std")]
pub use fixed_rate::{Beat, RunReport};
pub use owner::Runner;
