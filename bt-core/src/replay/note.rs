use alloc::string::String;
use core::fmt::{self, Display, Write};

/// The notes of one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    text: String,
    is_cut: bool,
}

impl Note {
    pub fn clear(&mut self) {
        self.text.clear();
        self.is_cut = false;
    }

    #[must_use]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Adds a line. Past `limit` bytes in all, it ends the text with an ellipsis and takes no more.
    pub fn add(&mut self, line: impl Display, limit: usize) {
        let separator = if self.text.is_empty() { "" } else { "\n" };
        if !self.is_cut && write!(Limited { text: &mut self.text, limit }, "{separator}{line}").is_err() {
            self.text.push('…');
            self.is_cut = true;
        }
    }
}

struct Limited<'a> {
    text: &'a mut String,
    limit: usize,
}

impl Write for Limited<'_> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let room = self.limit.saturating_sub(self.text.len()).min(more.len());
        let fits = (0..=room).rev().find_map(|end| more.get(..end)).unwrap_or_default();
        self.text.push_str(fits);
        if fits.len() == more.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
