use bt_core::replay::parts::Present;

use crate::feed::Sender;

/// So many of the longest notes fit into a queue.
const MOST_KEPT: usize = 64;

/// Notes from before the first tick, such as the program's version, for a log or a page that is started after them.
#[derive(Debug, Default)]
pub struct EarlyNotes {
    kept: Vec<String>,
    dropped: u64,
}

impl EarlyNotes {
    pub fn add(&mut self, note: &str) {
        if self.kept.len() < MOST_KEPT {
            self.kept.push(note.into());
        } else {
            self.dropped += 1;
        }
    }

    pub fn send(&self, present: &Present, sender: &mut Sender) {
        for note in &self.kept {
            sender.send_note(present, note);
        }
        if self.dropped > 0 {
            sender.send_lost_notes(present, self.dropped, "Too many notes came before the log was started.");
        }
    }
}
