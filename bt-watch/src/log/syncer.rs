//! Has files survive a power cut. That can take seconds on a memory card, which the writer must not wait for.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::health::Health;
use super::open_file::OpenFile;

const SYNC_EVERY: Duration = Duration::from_millis(500);

pub struct Syncer {
    files: SyncSender<OpenFile>,
    /// Whether the open file has changed since it was last sent.
    pub has_news: bool,
    sent: Instant,
}

impl Syncer {
    pub fn start(health: Arc<Health>) -> io::Result<Self> {
        let (files, queue) = mpsc::sync_channel::<OpenFile>(2);
        thread::Builder::new().name("bt-log-sync".into()).spawn(move || {
            for open in queue {
                sync(&open, &health);
            }
        })?;
        Ok(Self { files, has_news: false, sent: Instant::now() })
    }

    pub fn sync_if_due(&mut self, open: &OpenFile) {
        if self.has_news && self.sent.elapsed() >= SYNC_EVERY && self.files.try_send(open.clone()).is_ok() {
            (self.has_news, self.sent) = (false, Instant::now());
        }
    }

    /// If the disk is too busy, the system syncs the file in its own time.
    pub fn sync_finished(&self, finished: OpenFile) {
        _ = self.files.try_send(finished);
    }
}

pub fn sync(open: &OpenFile, health: &Health) {
    if let Err(error) = open.file().sync_data() {
        let why = format!("the disk may not have taken all of {}: {error}", open.path.display());
        health.report_for_good(&io::Error::new(error.kind(), why));
    }
}
