use crate::archive::{Reader, SnapshotError, Writer};
use crate::model::Status;

/// Your own composite or decorator, for [`control`](crate::nodes::control) and
/// [`decorator`](crate::nodes::decorator).
///
/// It only chooses which children to tick. After each `tick` the library halts every running child
/// that was not ticked, and all of them when the node finishes or is halted.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a control for the context `{C}`",
    note = "implement `Control<{C}>` for `{Self}`",
    note = "in a tree that begins with `context = {C};`, this error points at the leaf"
)]
pub trait Control<C> {
    /// Called before the first tick of each run, after a halt too. Reset your fields here.
    #[inline]
    fn start(&mut self, context: &mut C) {
        let _ = context;
    }

    /// Ticks any of the children and returns this node's status.
    fn tick(&mut self, children: &mut impl Children<C>) -> Status;

    /// Called once if the run is cut short, after the children have been halted; not called after Success or Failure.
    #[inline]
    fn on_halted(&mut self, context: &mut C) {
        let _ = context;
    }

    /// Writes the fields that change during a run, so that [`Restored::CarryOn`](crate::Restored::CarryOn) can continue it
    /// without a `start`. [`snapshot`](crate::snapshot) has an example. By default only a type without fields carries on.
    fn save_progress(&self, to: &mut Writer<'_>) {
        if size_of_val(self) == 0 {
            to.bytes(&[]);
        }
    }

    /// Reads back what [`save_progress`](Self::save_progress) wrote.
    ///
    /// # Errors
    ///
    /// If the bytes make no sense.
    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        let _ = from;
        Ok(())
    }
}

/// The children of a [`Control`], during one tick. Only this crate implements it.
#[expect(clippy::len_without_is_empty, reason = "a control always has a child")]
pub trait Children<C>: Sealed {
    /// How many children there are: one or more.
    fn len(&self) -> usize;

    /// The tree's context.
    fn context(&mut self) -> &mut C;

    /// Ticks a child: resumes it if it is running, and starts it otherwise.
    ///
    /// A child that already answered Running in this tick answers Running again without being
    /// ticked. An index out of range gives Failure.
    fn tick(&mut self, index: usize) -> Status;

    /// Halts a child now, if it is running. Call it before ticking a child that shares an actuator.
    fn halt(&mut self, index: usize);

    /// Whether a `pipeline_sequence` is starting this control again in this tick, within one run of its own.
    fn is_rerun(&self) -> bool;

    /// Whether the child's latest answer in this tick was Skipped, which `tick` gives as Success. Only the nodes of an
    /// imported tree are ever skipped.
    #[cfg(feature = "import")]
    fn was_skipped(&self, index: usize) -> bool;

    /// In an imported tree, moves the control's outputs to their keys at once, for its children to read. Pass `self`.
    /// In `tree!` it does nothing.
    #[cfg(feature = "import")]
    fn publish(&mut self, control: &mut dyn core::any::Any);
}

pub trait Sealed {}
