//! The log's thread: when to save, when to rotate, and what to do when the disk fails.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use bt_core::replay::parts::{Entry, Present, Stamp};

use super::file::LogFile;
use super::folder;
use super::format::{Description, FORMAT};
use super::health::Health;
use super::options::Log;
use crate::feed::{Lost, POLL, Receiver};
use crate::subject::Subject;
use crate::worker::Worker;

const SAVE_EVERY: Duration = Duration::from_millis(250);
const LARGEST_CHUNK: u64 = 256 << 10;
const RETRY_EVERY: Duration = Duration::from_secs(1);

pub fn start(log: Log, subject: &Subject, node_count: usize, mut feed: Receiver) -> io::Result<(Worker, Arc<Health>)> {
    let mut present = Present::new(node_count);
    feed.drain(|stamp, entry| present.hear(stamp, entry));
    let health = Arc::<Health>::default();
    let mut writer = Writer {
        description: Description { format: FORMAT, number: 0, subject: subject.clone() },
        told_tick: present.stamp.tick,
        saved_tick: present.stamp.tick,
        chunk_began: present.stamp.wall,
        log,
        present,
        file: None,
        failure: None,
        unsaved_notes: 0,
        lost: Lost::default(),
        unsaved_losses: Lost::default(),
        health: health.clone(),
        to_sync: start_syncing()?,
    };
    writer.begin_file().map_err(|error| {
        writer.file.take().map(LogFile::abandon).unwrap_or_default();
        io::Error::new(error.kind(), format!("cannot log to {}: {error}", writer.log.folder.display()))
    })?;
    Ok((Worker::spawn("bt-log", move || writer.run(feed))?, health))
}

/// Has files survive a power cut. That can take seconds on a memory card, which the writer must not wait for.
fn start_syncing() -> io::Result<SyncSender<Arc<File>>> {
    let (sender, files) = mpsc::sync_channel::<Arc<File>>(2);
    thread::Builder::new().name("bt-log-sync".into()).spawn(move || {
        for file in files {
            _ = file.sync_data();
            thread::sleep(2 * SAVE_EVERY);
        }
    })?;
    Ok(sender)
}

struct Writer {
    log: Log,
    description: Description,
    present: Present,
    /// There is one or the other.
    file: Option<LogFile>,
    failure: Option<Failure>,
    chunk_began: u64,
    /// The latest tick that the disk knows of, and the latest that it knows of for good.
    told_tick: u64,
    saved_tick: u64,
    /// Heard since then.
    unsaved_notes: u64,
    unsaved_losses: Lost,
    /// In failures that are over.
    lost: Lost,
    health: Arc<Health>,
    to_sync: SyncSender<Arc<File>>,
}

struct Failure {
    error: io::Error,
    tried: Instant,
}

impl Writer {
    fn run(mut self, mut feed: Receiver) {
        let mut saved = Instant::now();
        while feed.drain(|stamp, entry| self.hear(stamp, entry)) {
            if saved.elapsed() >= SAVE_EVERY {
                saved = Instant::now();
                self.attempt(Self::save);
                self.recover(RETRY_EVERY);
            }
            thread::sleep(POLL);
        }
        self.recover(Duration::ZERO);
        self.attempt(|writer| writer.finish_file()?.map_or(Ok(()), |file| file.sync_data()));
        self.report();
    }

    fn hear(&mut self, stamp: Stamp, entry: Entry<'_>) {
        let latest = self.present.stamp;
        if stamp.tick > latest.tick {
            self.attempt(|writer| writer.before_tick(stamp));
        }
        match entry {
            Entry::Whole { .. } => {
                self.attempt(|writer| writer.file.as_mut().map_or(Ok(()), |file| file.reach(latest)));
            }
            Entry::Note(_) => self.unsaved_notes += 1,
            Entry::Loss { ticks, notes, .. } => self.unsaved_losses += Lost { ticks, notes },
            Entry::Tick { .. } | Entry::Quiet | Entry::Value { .. } => {}
        }
        self.present.hear(stamp, entry);
        if entry != Entry::Quiet {
            self.attempt(|writer| writer.add(stamp, entry));
        }
    }

    fn add(&mut self, stamp: Stamp, entry: Entry<'_>) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        if file.unsaved_bytes == 0 {
            self.chunk_began = stamp.wall;
        }
        file.add(stamp, entry)?;
        if file.unsaved_bytes >= LARGEST_CHUNK { self.save() } else { Ok(()) }
    }

    /// Files and chunks end between ticks.
    fn before_tick(&mut self, next: Stamp) -> io::Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let since = |wall: u64| Duration::from_nanos(next.wall.abs_diff(wall));
        let is_full = file.bytes() >= self.log.file_bytes() || since(file.began.wall) >= self.log.file_age;
        if is_full && self.present.stamp.tick > file.began.tick {
            if let Some(file) = self.finish_file()? {
                _ = self.to_sync.try_send(file);
            }
            self.begin_file()
        } else if file.unsaved_bytes > 0 && since(self.chunk_began) >= SAVE_EVERY {
            self.save()
        } else {
            Ok(())
        }
    }

    /// It starts with all that is needed to read it alone.
    fn begin_file(&mut self) -> io::Result<()> {
        let stamp = self.present.stamp;
        let (file, path, number) = folder::create_next(&self.log, stamp.wall)?;
        self.description.number = number;
        let Lost { ticks, notes } = self.missing();
        let file = self.file.insert(LogFile::new(file, path, &self.description, stamp)?);
        self.present.entries().try_for_each(|entry| file.add(stamp, entry))?;
        if let Some(Failure { error, .. }) = &self.failure {
            let cause = format!("The log could not be written: {error}.");
            file.add(stamp, Entry::Loss { ticks, notes, cause: &cause })?;
        }
        self.save()
    }

    fn finish_file(&mut self) -> io::Result<Option<Arc<File>>> {
        let Some(file) = &mut self.file else { return Ok(None) };
        file.reach(self.present.stamp)?;
        self.save()?;
        self.file.as_mut().map_or(Ok(()), LogFile::finish)?;
        Ok(self.file.take().map(|file| file.file))
    }

    fn save(&mut self) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let has_news = file.unsaved_bytes > 0;
        if has_news || self.told_tick != self.present.stamp.tick {
            file.save(self.present.stamp)?;
        }
        if has_news {
            _ = self.to_sync.try_send(file.file.clone());
        }
        (self.told_tick, self.saved_tick) = (self.present.stamp.tick, file.latest.tick);
        (self.unsaved_notes, self.unsaved_losses) = Default::default();
        Ok(())
    }

    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> io::Result<()>) {
        if let Err(error) = step(self) {
            self.file.take().map(LogFile::abandon).unwrap_or_default();
            self.failure = Some(Failure { error, tried: Instant::now() });
        }
    }

    /// What a new file would lack, if it began now.
    fn missing(&self) -> Lost {
        let ticks = (self.present.stamp.tick - self.saved_tick).saturating_sub(1);
        Lost { ticks, notes: self.unsaved_notes + self.unsaved_losses.notes }
    }

    /// Without the feed's losses, which its sender has counted.
    fn own_losses(&self) -> Lost {
        let mut lost = self.lost;
        if self.failure.is_some() {
            lost += Lost {
                ticks: self.missing().ticks.saturating_sub(self.unsaved_losses.ticks),
                notes: self.unsaved_notes,
            };
        }
        lost
    }

    fn recover(&mut self, pause: Duration) {
        if self.failure.as_ref().is_some_and(|failure| failure.tried.elapsed() >= pause) {
            let lost = self.own_losses();
            self.attempt(Self::begin_file);
            if self.file.is_some() {
                (self.lost, self.failure) = (lost, None);
            }
        }
        self.report();
    }

    fn report(&self) {
        self.health.report(self.own_losses(), self.failure.as_ref().map(|failure| failure.error.kind()));
    }
}
