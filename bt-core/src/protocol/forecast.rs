//! Tells, without a tick, whether a `cooldown` would refuse a node's start. `utility` must know before it halts another arm.

/// What would happen if an idle node were started now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Forecast {
    /// A `cooldown` would make it fail.
    Cooling,
    /// It would answer without running, so a sequence may get past it.
    Instant,
    Unknown,
}

/// How a node's [`Forecast`] follows from its children's.
#[derive(Clone, Copy)]
pub enum Fails {
    /// As a sequence does, and most decorators.
    WithAnyChild,
    /// As a fallback does.
    WithEveryChild,
    /// Its one child's Failure becomes Success.
    NotWithChild,
    Unpredictably,
}
