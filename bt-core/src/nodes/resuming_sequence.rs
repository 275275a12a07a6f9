//! Control: a sequence whose place is *kept* across Failure and halts.
//!
//! Steps that succeeded are not repeated until the last one has. It yields like
//! [`yielding_sequence`](super::yielding_sequence), and takes its `every_step`.
//! BehaviorTree.CPP calls it `SequenceWithMemory`.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; resuming_sequence { effect(|n| *n += 1), always_running } };
//! let mut n = 0;
//! tree.tick(&mut n);
//! tree.halt(&mut n);
//! tree.tick(&mut n);
//! assert_eq!(n, 1);
//! ```

#[doc(hidden)]
pub type Node<const SKIPS: usize, E = crate::state::FixedFlag<false>> =
    super::yielding_sequence::Yielding<true, true, SKIPS, E>;
