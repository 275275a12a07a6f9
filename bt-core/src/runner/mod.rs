#[cfg(feature = "std")]
mod fixed_rate;
mod owner;
#[cfg(feature = "std")]
mod schedule;
mod sleeping;

#[cfg(feature = "std")]
pub use fixed_rate::{Beat, RunReport};
pub use owner::Runner;
pub use sleeping::Pace;
