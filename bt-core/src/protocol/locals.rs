use core::time::Duration;

use bt_macros::tick_path;

use crate::traits::Clock;

/// What a tree lends to each of its nodes besides the context: the parameters of a named tree. A subtree
/// has its own.
#[derive(Clone)]
pub struct Locals<Parameters>(pub Parameters);

/// Where time nodes get the time. The type of a tree's locals decides that, so no node names `Clock`.
pub trait Time<C> {
    fn now(&self, context: &C) -> Duration;
}

#[tick_path]
impl<C: Clock, Parameters> Time<C> for Locals<Parameters> {
    fn now(&self, context: &C) -> Duration {
        context.now()
    }
}
