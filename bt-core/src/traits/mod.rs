//! What users implement.

mod action;
mod clock;
mod condition;
mod control;
mod counter_clock;
mod observer;

pub use action::Action;
pub use clock::Clock;
#[cfg(feature = "std")]
pub use clock::MonotonicClock;
pub use condition::Condition;
pub use control::{Children, Control, Sealed};
pub use counter_clock::CounterClock;
pub use observer::Observer;
