use bt_core::replay::parts::LogEntry;

use crate::feed::Lost;

/// Counts what a stream of entries holds.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The first tick and the last.
    ends: Option<(u64, u64)>,
    /// Without those in gaps.
    ticks: u64,
    notes: u64,
    /// The sum of its `Loss` entries.
    pub told_losses: Lost,
}

impl Tally {
    pub fn of_tick(tick: u64) -> Self {
        Self { ends: Some((tick, tick)), ticks: 1, ..Self::default() }
    }

    pub fn count(&mut self, tick: u64, entry: LogEntry<'_>) {
        self.ticks += match (self.ends, entry) {
            (None, _) => 1,
            (Some((_, last)), LogEntry::Whole { .. }) => u64::from(tick > last),
            (Some((_, last)), _) => tick.saturating_sub(last),
        };
        self.ends = Some((self.ends.map_or(tick, |(first, _)| first), tick));
        match entry {
            LogEntry::Note(_) => self.notes += 1,
            LogEntry::Loss { ticks, notes, .. } => self.told_losses += Lost { ticks, notes },
            _ => {}
        }
    }

    /// A file often begins with the tick that ended the file before, which counts once.
    pub fn followed_by(mut self, later: Self) -> Self {
        let (Some((first, last)), Some((later_first, later_last))) = (self.ends, later.ends) else {
            return if self.ends.is_some() { self } else { later };
        };
        self.ends = Some((first, later_last));
        self.ticks += later.ticks - u64::from(last == later_first);
        self.notes += later.notes;
        self.told_losses += later.told_losses;
        self
    }

    pub fn missing_from(self, part: Self) -> Lost {
        Lost { ticks: self.ticks.saturating_sub(part.ticks), notes: self.notes.saturating_sub(part.notes) }
    }
}
