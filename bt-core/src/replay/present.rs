use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::entry::{Happenings, IDLE, LogEntry, Stamp, node_and_state};

/// Where a run stands: all that a listener needs who joins late.
#[derive(Clone, Debug)]
pub struct Present {
    pub stamp: Stamp,
    pub states: Vec<u8>,
    pub happenings: Happenings,
    /// Each name and its text.
    pub values: Vec<(String, String)>,
}

impl Present {
    #[must_use]
    pub fn new(node_count: usize) -> Self {
        let (stamp, happenings) = Default::default();
        Self { stamp, states: vec![IDLE; node_count], happenings, values: Vec::new() }
    }

    pub fn hear(&mut self, stamp: Stamp, entry: LogEntry<'_>) {
        self.stamp = stamp;
        match entry {
            LogEntry::Whole { states, happenings } => {
                self.states.copy_from_slice(states);
                self.happenings.clone_from(happenings);
            }
            LogEntry::Tick { changes, happenings } => {
                for (node, state) in changes.iter().copied().map(node_and_state) {
                    self.states[node] = state;
                }
                self.happenings.clone_from(happenings);
            }
            LogEntry::Value { name, text } => match self.values.iter_mut().find(|(known, _)| known == name) {
                Some((_, known)) => text.clone_into(known),
                None => self.values.push((name.into(), text.into())),
            },
            LogEntry::Quiet | LogEntry::Note(_) | LogEntry::Loss { .. } => {}
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = LogEntry<'_>> {
        let values = self.values.iter().map(|(name, text)| LogEntry::Value { name, text });
        core::iter::once(LogEntry::Whole { states: &self.states, happenings: &self.happenings }).chain(values)
    }
}
