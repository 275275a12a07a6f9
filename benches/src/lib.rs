//! Each workload, written with `tree!`, by hand, and with the peer crates.

#![expect(clippy::must_use_candidate, reason = "not a public library")]

mod bonsai;
pub mod called;
mod contestant;
pub mod crowd;
pub mod features;
pub mod growth;
mod log;
pub mod mission;
pub mod nav2;
pub mod reactive;
mod spin;

pub use contestant::{Contestant, through_a_call};
pub use log::{Call, Log, Plain, Recorded};
pub use spin::spin;

pub const HAND_WRITTEN: &str = "hand-written";
pub const OURS: &str = "bt-core";
pub const BHV: &str = "bhv 0.4";
pub const BONSAI: &str = "bonsai-bt 0.14";

/// The workloads that have a hand-written floor, which comes first in each.
pub fn races<L: Log>() -> Vec<Contestant> {
    let (steady, churn) = (reactive::steady::<L>(), reactive::churn::<L>());
    [
        steady,
        churn,
        mission::contestants::<L>(),
        nav2::contestants::<L>(),
        called::contestants::<L>(),
        crowd::small::<L>(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
