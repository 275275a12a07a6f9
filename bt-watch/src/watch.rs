use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use bt_core::describe::Describe;
use bt_core::observe::{Event, Monitor, Observer};
use bt_core::replay::parts::{Narrator, Note, describe};

use crate::early_notes::EarlyNotes;
use crate::feed::{LONGEST_NOTE, Receiver, Sender, feed};
use crate::subject::{Subject, entropy};
use crate::worker::Worker;

/// How long the end of a watch waits for its threads.
const PATIENCE: Duration = Duration::from_secs(5);

/// An observer that sends what changes to a log, a browser or Groot2, each through a queue of 2 MiB to a thread of its own.
///
/// A tick never waits, and allocates only for a text that is longer than any before. A halt of the whole tree counts as a tick.
/// Dropping the watch finishes the log and stops the servers, and waits up to five seconds for that. If the log has lost
/// anything, dropping says so on standard error.
pub struct Watch {
    narrator: Narrator,
    subject: Subject,
    note: Note,
    early_notes: EarlyNotes,
    outlets: Vec<Outlet>,
    #[cfg(feature = "log")]
    log: Option<(usize, std::sync::Arc<crate::log::Health>)>,
    #[cfg(feature = "groot2")]
    groot2_tree: std::io::Result<Vec<u8>>,
}

struct Outlet {
    sender: Sender,
    worker: Worker,
}

impl Watch {
    /// A watch for `tree`, which sends nothing yet. `title` heads the page.
    #[must_use]
    pub fn new(tree: &impl Describe, title: impl Into<String>) -> Self {
        let run = format!("{:032x}", entropy());
        Self {
            narrator: Narrator::new(Monitor::new(tree)),
            subject: Subject { title: title.into(), run, nodes: describe(tree.nodes()) },
            note: Note::default(),
            early_notes: EarlyNotes::default(),
            outlets: Vec::new(),
            #[cfg(feature = "log")]
            log: None,
            #[cfg(feature = "groot2")]
            groot2_tree: bt_core::export::groot2_tree(tree),
        }
    }

    /// Gives the tree's time for the ticks that follow. Until then, it is the time since the watch began.
    pub fn set_time(&mut self, now: Duration) {
        self.narrator.stamper.time = Some(now);
    }

    /// Gives a value for the ticks that follow. It is sent only when its text changes, so round what is noisy.
    ///
    /// There can be 256 names. A name or a text is cut at 1,000 bytes.
    pub fn track(&mut self, name: &str, value: impl Display) {
        self.narrator.track(name, value);
    }

    /// Attaches text to the latest tick, or to the first if there has been none. It is cut at 16 KiB.
    ///
    /// Until the first tick, up to 64 notes are also kept for a log or a page that is yet to be started.
    pub fn note(&mut self, note: impl Display) {
        self.note.clear();
        self.note.add(note, LONGEST_NOTE);
        if self.is_before_first_tick() {
            self.early_notes.add(self.note.as_str());
        }
        for outlet in &mut self.outlets {
            outlet.sender.send_note(self.narrator.present(), self.note.as_str());
        }
    }

    /// Has the wall clock stand at this, for simulating a long run.
    #[doc(hidden)]
    pub fn __set_wall_clock(&mut self, since_1970: Duration) {
        self.narrator.stamper.wall = Some(since_1970);
    }

    fn is_before_first_tick(&self) -> bool {
        self.narrator.stamper.next_tick == 0
    }

    fn open<T>(
        &mut self,
        start: impl FnOnce(&Subject, usize, Receiver) -> std::io::Result<(Worker, T)>,
    ) -> std::io::Result<T> {
        self.narrator.stamp_the_start();
        let (mut sender, receiver) = feed(self.narrator.present());
        let (worker, result) = start(&self.subject, self.narrator.nodes().len(), receiver)?;
        if self.is_before_first_tick() {
            self.early_notes.send(self.narrator.present(), &mut sender);
        }
        self.outlets.push(Outlet { sender, worker });
        Ok(result)
    }

    fn close_feeds(&mut self, deadline: Instant) {
        self.narrator.end_call(|narrator| send_tick(narrator, &mut self.outlets));
        for outlet in &mut self.outlets {
            outlet.sender.close(self.narrator.present(), self.narrator.new_values(), || Instant::now() > deadline);
        }
    }

    /// Whether each thread ended in time.
    fn stop_workers(&mut self, deadline: Instant) -> Vec<bool> {
        let workers: Vec<Worker> = self.outlets.drain(..).map(|outlet| outlet.worker).collect();
        workers.into_iter().map(|worker| worker.wait(deadline.saturating_duration_since(Instant::now()))).collect()
    }
}

#[cfg(feature = "log")]
impl Watch {
    /// Starts a log. A crash of the program costs it less than the last second. Needs the feature `log`.
    ///
    /// When the disk fails or is too slow, or someone deletes the open file, the tree runs on and the log takes up again as soon as it
    /// can. It then says what is missing, and so does [`losses`](Self::losses). A failure is also printed on standard error.
    ///
    /// # Errors
    ///
    /// If the folder cannot be made or written to, another watch is logging there (`ResourceBusy`), the size to keep is too small for
    /// this tree (`FileTooLarge`), or this watch has a log already.
    pub fn log_to(&mut self, log: crate::log::Log) -> std::io::Result<()> {
        if self.log.is_some() {
            return Err(std::io::Error::new(std::io::ErrorKind::AlreadyExists, "this watch has a log already"));
        }
        let health =
            self.open(|subject, node_count, receiver| crate::log::start(log, subject, node_count, receiver))?;
        self.log = Some((self.outlets.len() - 1, health));
        Ok(())
    }

    /// What the log has lost so far. It is cheap enough to ask at every tick.
    #[must_use]
    pub fn losses(&self) -> crate::log::Losses {
        let of_log = self.log.as_ref().map(|(outlet, health)| health.losses(self.outlets[*outlet].sender.lost));
        of_log.unwrap_or_default()
    }

    /// Does what dropping does, but gives the log's losses, those of its last moments too, and does not print them.
    #[must_use = "to have the losses printed, drop the watch"]
    pub fn finish(mut self) -> crate::log::Losses {
        self.finish_log()
    }

    fn finish_log(&mut self) -> crate::log::Losses {
        let Some((outlet, health)) = self.log.take() else { return crate::log::Losses::default() };
        let deadline = Instant::now() + PATIENCE;
        self.close_feeds(deadline);
        let unsent = self.outlets[outlet].sender.lost;
        let has_ended = self.stop_workers(deadline)[outlet];
        let losses = health.losses(unsent);
        crate::log::Losses {
            error: if has_ended { losses.error } else { Some(std::io::ErrorKind::TimedOut) },
            ..losses
        }
    }
}

#[cfg(feature = "live")]
impl Watch {
    /// Serves the replay page over HTTP, read-only, and gives the address that it listens on. Needs the feature `live`.
    ///
    /// # Errors
    ///
    /// If it cannot listen there.
    pub fn serve_page(&mut self, live: crate::live::Live) -> std::io::Result<std::net::SocketAddr> {
        self.open(|subject, node_count, receiver| crate::live::start(live, subject, node_count, receiver))
    }
}

#[cfg(feature = "groot2")]
impl Watch {
    /// Answers Groot2's monitor, whose usual port is 1667, and gives the address that it listens on. Needs the feature `groot2`.
    ///
    /// It is read-only: there are no breakpoints, no recording and no blackboards.
    ///
    /// # Errors
    ///
    /// If it cannot listen there, or the tree has more than 65,535 nodes.
    pub fn serve_groot2(
        &mut self,
        address: impl Into<crate::address::Address>,
    ) -> std::io::Result<std::net::SocketAddr> {
        let tree =
            self.groot2_tree.as_ref().map_err(|error| std::io::Error::new(error.kind(), error.to_string()))?.clone();
        self.open(|_, node_count, receiver| crate::groot2::start(address.into(), tree, node_count, receiver))
    }
}

fn send_tick(narrator: &Narrator, outlets: &mut [Outlet]) {
    for outlet in outlets {
        outlet.sender.send_tick(narrator.present(), narrator.entries());
    }
}

impl Observer for Watch {
    fn event(&mut self, event: Event) {
        self.narrator.event(event, |narrator| send_tick(narrator, &mut self.outlets));
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        #[cfg(feature = "log")]
        if let Some(losses) = Some(self.finish_log()).filter(|losses| !losses.is_empty()) {
            crate::log::warn(losses);
        }
        let deadline = Instant::now() + PATIENCE;
        self.close_feeds(deadline);
        self.stop_workers(deadline);
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Watch").field("title", &self.subject.title).finish_non_exhaustive()
    }
}
