use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::mem;
use std::io;

use super::history::{Frame, History};
use super::html::{self, Recording};
use super::note::Note;
use crate::model::{Event, NodeId, NodeInfo, Role, Status};
use crate::observe::Monitor;
use crate::traits::{Notice, Observer};
use crate::tree::Describe;

const DEFAULT_MEMORY_LIMIT: usize = 32 << 20;

/// An observer that keeps what changed from tick to tick. A halt of the whole tree counts as a tick.
///
/// A tick that repeats the one before takes no memory. Once the history reaches its
/// [limit](Self::memory_limit), the oldest ticks are dropped, and the page says so. So it does at each
/// tick of a tree that the recorder was not made for.
#[derive(Clone)]
pub struct Recorder {
    title: String,
    monitor: Monitor,
    history: History,
    /// How many ticks have begun. The last stays open, as a note may follow.
    ticks: u64,
    open: OpenTick,
    /// The nodes that the tick before the open one reached, which may be idle now.
    reached_before: Vec<NodeId>,
    /// The nodes whose run began before their latest tick.
    resumed: Vec<bool>,
}

#[derive(Clone, Default)]
struct OpenTick {
    reached: Vec<NodeId>,
    /// A node, and the one that caused its failure.
    failures: Vec<(u32, u32)>,
    note: Note,
}

impl Recorder {
    /// A recorder for `tree`.
    #[must_use]
    pub fn new(tree: &impl Describe) -> Self {
        Self {
            title: "Behavior tree".into(),
            monitor: Monitor::new(tree),
            history: History::new(tree.node_count(), DEFAULT_MEMORY_LIMIT),
            ticks: 0,
            open: OpenTick::default(),
            reached_before: Vec::new(),
            resumed: alloc::vec![false; tree.node_count()],
        }
    }

    /// Sets the page's heading.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = title.into();
        self
    }

    /// Bounds the history, notes included; the default is 32 MiB. Beyond it, the recorder holds the
    /// latest tick and about 300 bytes a node.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.history.limit = bytes;
        self
    }

    /// Attaches text to the latest tick, or to the first if there has been none. The page shows it in
    /// a fixed-width font. Further notes go on new lines. Past a quarter of the
    /// [limit](Self::memory_limit), a tick's notes are cut.
    pub fn note(&mut self, note: impl Display) {
        self.open.note.add(note, self.history.limit / 4);
    }

    /// How many of the oldest ticks were dropped to stay within the limit.
    #[must_use]
    pub fn dropped_ticks(&self) -> u64 {
        self.history.first_tick
    }

    /// Writes the page. Recording can go on afterwards.
    ///
    /// # Errors
    ///
    /// If `output` does.
    pub fn write_html(&self, output: impl io::Write) -> io::Result<()> {
        let Self { title, monitor, history, ticks, .. } = self;
        let (nodes, open) = (monitor.nodes().collect(), self.open_frame());
        html::write(&Recording { title, nodes, history, open, ticks: *ticks }, io::BufWriter::new(output))
    }

    fn open_frame(&self) -> Option<Frame> {
        let mut candidates = [&*self.open.reached, &*self.reached_before].concat();
        candidates.sort_unstable();
        candidates.dedup();
        let preemptions = candidates.iter().filter_map(|&id| self.monitor.preemption(id));
        Some(Frame {
            tick: self.ticks.checked_sub(1)?,
            repeats: 0,
            changes: candidates.iter().filter_map(|&id| self.history.change(id, self.monitor.state(id))).collect(),
            halts: preemptions.map(|preemption| (preemption.halted.id.0, preemption.by.map(|by| by.id.0))).collect(),
            failures: self.open.failures.as_slice().into(),
            note: self.open.note.as_str().into(),
        })
    }

    fn begin_tick(&mut self) {
        if let Some(frame) = self.open_frame() {
            self.history.push(frame);
            self.reached_before = mem::take(&mut self.open).reached;
        }
        self.ticks += 1;
    }

    /// A guard that says no is routine. This keeps the failures of work, of a run that had gone on for
    /// a while, and of the tree, and of each chain only the innermost.
    fn note_failure(&mut self, node: NodeInfo) {
        let is_news = self.resumed[node.id.index()] || node.id == NodeId::ROOT || node.row.kind.role == Role::Work;
        let cause = self.monitor.cause_of(node.id).last().map_or(node.id, |cause| cause.id).0;
        if is_news && self.open.failures.iter().all(|&(_, known)| known != cause) {
            self.open.failures.push((node.id.0, cause));
        }
    }
}

impl Observer for Recorder {
    fn event(&mut self, event: Event) {
        let Some(node) = self.monitor.subject_of(event) else { return };
        if self.monitor.begins_call(event) {
            self.begin_tick();
        }
        match event {
            Event::Tick(id) => {
                self.resumed[id.index()] = self.monitor.is_in_run(id);
                self.open.reach(id, self.monitor.nodes().len());
            }
            Event::Halt(id) => self.open.reach(id, self.monitor.nodes().len()),
            Event::Interrupted(_) => {
                for id in node.ids().filter(|&id| id == node.id || self.monitor.is_in_run(id)) {
                    self.open.reach(id, self.monitor.nodes().len());
                }
            }
            Event::Fault(_, fault) => self.note(format_args!("{}:{}: {fault}", node.file(), node.line())),
            Event::Result(..) | Event::Skipped(_) => {}
        }
        self.monitor.event(event);
        if event == Event::Result(node.id, Status::Failure) {
            self.note_failure(node);
        }
    }

    fn __notice(&mut self, notice: Notice<'_>) {
        if self.monitor.is_foreign(notice) {
            self.begin_tick();
            self.note("This tick was of another tree, which this recorder was not made for.");
        }
        self.monitor.__notice(notice);
    }
}

impl OpenTick {
    fn reach(&mut self, id: NodeId, node_count: usize) {
        // `recovery` can visit a node thousands of times in one tick.
        if self.reached.len() > 2 * node_count {
            self.reached.sort_unstable();
            self.reached.dedup();
        }
        self.reached.push(id);
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Recorder")
            .field("title", &self.title)
            .field("ticks", &self.ticks)
            .finish_non_exhaustive()
    }
}
