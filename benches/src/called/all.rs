use super::{
    chains, choices, custom, errand, finishing, interrupted, large, navigation, parallel, priority, quorums, sequences,
    subtrees, timed_chains, timers,
};
use crate::{Contestant, Log};

/// Each twin, and then its tree.
pub fn contestants<L: Log>() -> Vec<Contestant> {
    let mut races = vec![
        subtrees::nested::<L>(),
        subtrees::projected::<L>(),
        subtrees::layered::<L>(),
        subtrees::changing::<L>(),
        priority::race::<L>(),
        priority::changing::<L>(),
        parallel::race::<L>(),
        finishing::race::<L>(),
        timers::race::<L>(),
        errand::race::<L>(),
    ];
    races.extend(chains::races::<L>());
    races.extend(timed_chains::races::<L>());
    races.extend(sequences::races::<L>());
    races.extend(choices::races::<L>());
    races.extend(interrupted::races::<L>());
    races.extend(navigation::races::<L>());
    races.extend(quorums::races::<L>());
    races.extend(custom::races::<L>());
    races.extend(large::races::<L>());
    #[cfg(feature = "newer-keywords")]
    races.extend(super::newer::races::<L>());
    races.into_iter().flatten().collect()
}
