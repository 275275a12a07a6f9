//! Control: ticks all its unfinished children, and waits for every one to finish.
//!
//! `parallel_all(failure = m)` then fails if at least m failed. The default is 1. A child `#[background] node` is neither
//! counted nor waited for.
//!
//! ```
//! # use bt_core::prelude::*;
//! # use core::time::Duration;
//! let mut tree = tree! { parallel_all { always_failure, sleep(1s) } };
//! assert_eq!(tree.tick(&mut Duration::from_secs(0)), Status::Running);
//! assert_eq!(tree.tick(&mut Duration::from_secs(1)), Status::Failure);
//! ```

use super::parallel;
use crate::state::Quorum;

#[doc(hidden)]
pub type Node<const BYTES: usize, const SKIPS: usize, const LOW: u128, const HIGH: u128, const FAILURE: u8> =
    parallel::Node<BYTES, SKIPS, LOW, HIGH, { Quorum::WAIT_FOR_ALL }, true, FAILURE>;
