use super::{errand, finishing, parallel, priority, subtrees, timers};
use crate::{Contestant, Log};

pub fn contestants<L: Log>() -> Vec<Contestant> {
    [
        subtrees::nested::<L>(),
        subtrees::projected::<L>(),
        subtrees::layered::<L>(),
        priority::race::<L>(),
        parallel::race::<L>(),
        finishing::race::<L>(),
        timers::race::<L>(),
        errand::race::<L>(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
