//! What the closed files of this run hold. The log has lost whatever else the writer has heard.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::format::{self, DESCRIPTION, Description};
use super::reading::each_message;
use super::tally::Tally;

pub struct Ledger {
    run: String,
    /// Oldest first.
    accounts: Vec<Account>,
}

struct Account {
    tally: Tally,
    /// None for files that were removed on purpose, whose contents are no loss.
    path: Option<PathBuf>,
    /// The file's size when it was tallied. None if it was gone, or is yet to be read.
    bytes: Option<u64>,
}

impl Ledger {
    pub fn new(run: String) -> Self {
        Self { run, accounts: Vec::new() }
    }

    pub fn add_finished(&mut self, path: PathBuf, bytes: u64, tally: Tally) {
        self.accounts.push(Account { tally, path: Some(path), bytes: Some(bytes) });
    }

    /// The next audit finds out what is left of it.
    pub fn add_abandoned(&mut self, path: PathBuf) {
        self.accounts.push(Account { tally: Tally::default(), path: Some(path), bytes: None });
    }

    /// Reads again each file whose size has changed. One that has come back, with its disk, counts again.
    pub fn audit(&mut self) {
        for account in &mut self.accounts {
            let Some(path) = &account.path else { continue };
            let bytes = path.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len());
            if bytes != account.bytes {
                (account.bytes, account.tally) = (bytes, bytes.map(|_| tally_of(path, &self.run)).unwrap_or_default());
            }
        }
    }

    pub fn missing_files(&self) -> Vec<PathBuf> {
        self.accounts.iter().filter_map(|account| account.path.clone().filter(|path| !path.exists())).collect()
    }

    /// For a file that was removed on purpose.
    pub fn release(&mut self, path: &Path) {
        if let Some(account) = self.accounts.iter_mut().find(|account| account.path.as_deref() == Some(path)) {
            account.path = None;
        }
        // Neighbours share an account, or a long run would gather them without end.
        self.accounts.dedup_by(|later, earlier| {
            let are_released = earlier.path.is_none() && later.path.is_none();
            if are_released {
                earlier.tally = earlier.tally.followed_by(later.tally);
            }
            are_released
        });
    }

    pub fn total(&self) -> Tally {
        self.accounts.iter().map(|account| account.tally).fold(Tally::default(), Tally::followed_by)
    }
}

/// As far as the file can be read, and only if it is of this run.
fn tally_of(path: &Path, run: &str) -> Tally {
    let (mut tally, mut is_of_run) = (Tally::default(), false);
    _ = each_message(path, &mut |_| (), |topic, header, data| {
        if topic == DESCRIPTION {
            is_of_run = serde_json::from_slice(data).is_ok_and(|found: Description| found.subject.run == run);
        }
        let goes_on = is_of_run
            && (topic == DESCRIPTION
                || format::decode(topic, header, data, |stamp, entry| tally.count(stamp.tick, entry)).is_ok());
        Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    });
    tally
}
