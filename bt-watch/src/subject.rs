use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What is being watched. Logs store it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Subject {
    pub title: String,
    /// Random, and new for each `Watch`.
    pub run: String,
    pub nodes: Value,
}

/// Enough to tell runs apart. The system seeds the hasher.
pub fn entropy() -> u128 {
    let half = |half: u8| u128::from(RandomState::new().hash_one(half));
    half(0) << u64::BITS | half(1)
}
