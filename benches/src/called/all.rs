use super::{chains, errand, finishing, parallel, priority, subtrees, timed_chains, timers};
use crate::{Contestant, Log};

/// Each twin, and then its tree.
pub fn contestants<L: Log>() -> Vec<Contestant> {
    let mut races = vec![
        subtrees::nested::<L>(),
        subtrees::projected::<L>(),
        subtrees::layered::<L>(),
        priority::race::<L>(),
        parallel::race::<L>(),
        finishing::race::<L>(),
        timers::race::<L>(),
        errand::race::<L>(),
    ];
    races.extend(chains::races::<L>());
    races.extend(timed_chains::races::<L>());
    #[cfg(feature = "newer-keywords")]
    races.extend(super::newer::races::<L>());
    races.into_iter().flatten().collect()
}
