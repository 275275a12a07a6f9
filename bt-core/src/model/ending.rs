/// How a run ended, for the closure of a [`finally`](crate::nodes::finally).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Ending {
    /// The child succeeded.
    Success,
    /// The child failed.
    Failure,
    /// The run was cut short: by a halt, which a suspension is too, or by a panic.
    Halted,
}
