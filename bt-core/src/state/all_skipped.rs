use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::Answer;

/// Whether every child so far in this run was skipped. `BYTES` is 1, or 0 where none can be.
#[derive(Clone)]
pub(crate) struct AllSkipped<const BYTES: usize>([bool; BYTES]);

#[tick_path]
impl<const BYTES: usize> AllSkipped<BYTES> {
    pub(crate) const YES: Self = Self([true; BYTES]);
    pub(crate) const NO: Self = Self([false; BYTES]);

    /// Skipped if all were, and otherwise `answer`.
    pub(crate) fn or(&self, answer: Answer) -> Answer {
        if matches!(self.0.first(), Some(true)) { Answer::Skipped } else { answer }
    }

    pub(crate) fn transfer(&mut self, archive: &mut Archive<'_>) {
        let saved = archive.exchange(matches!(self.0.first(), Some(true)));
        archive.set(&mut self.0, [saved; BYTES]);
    }
}
