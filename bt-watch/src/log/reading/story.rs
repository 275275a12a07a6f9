//! Joins files and runs into one recording, for a range of time.

use std::collections::HashMap;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use bt_core::replay::parts::{LogEntry, Present, Recording, Stamp, count_nodes};
use jiff::Timestamp;
use serde_json::Value;

use super::messages::{Flaw, each_message};
use crate::log::format::{self, DESCRIPTION, Description, FORMAT};
use crate::log::lock;
use crate::subject::Subject;

/// A browser cannot hold much more.
const MEMORY_LIMIT: usize = 512 << 20;
/// JavaScript counts exactly up to here.
const LAST_TICK: u64 = 1 << 52;

#[doc(hidden)]
pub struct Story {
    pub title: String,
    pub nodes: Value,
    pub recording: Recording,
    pub warnings: Vec<String>,
}

struct Part<'a> {
    path: &'a Path,
    number: u64,
    subject: Subject,
    node_count: usize,
    began: u64,
}

/// `range` is of the wall clock, in nanoseconds since 1970. `progress` is told of each so many bytes.
#[doc(hidden)]
pub fn read(paths: &[PathBuf], range: RangeInclusive<u64>, progress: &mut dyn FnMut(u64)) -> Result<Story, String> {
    let (mut parts, mut warnings) = (Vec::new(), Vec::new());
    for path in paths.iter().filter(|path| !path.ends_with(lock::FILE_NAME)) {
        match Part::open(path) {
            Ok(part) => parts.push(part),
            Err(flaw) => warnings.push(format!("{} cannot be opened: {}.", path.display(), reason(flaw))),
        }
    }
    sort(&mut parts);
    let mut joiner = Joiner { range, story: None, run: None, offset: 0 };
    for (index, part) in parts.iter().enumerate() {
        let next = parts.get(index + 1).filter(|next| next.subject.run == part.subject.run && next.began >= part.began);
        if next.is_some_and(|next| next.began < *joiner.range.start()) {
            progress(part.path.metadata().map_or(0, |metadata| metadata.len()));
            continue;
        }
        warnings.extend(joiner.read(part, progress)?);
    }
    match (joiner.story, parts.iter().map(|part| part.began).min()) {
        (Some(story), _) => Ok(Story { warnings, ..story }),
        (None, None) if warnings.is_empty() => Err("there is no log among those files".into()),
        (None, None) => Err(warnings.join("\n")),
        (None, Some(first)) => {
            let last = joiner.run.map_or(first, |run| run.present.stamp.wall);
            let last = parts.iter().map(|part| part.began).fold(last, u64::max);
            Err(format!("no tick lies in that range; the logs reach from {} to at least {}", time(first), time(last)))
        }
    }
}

/// Runs stay together. Within one folder their numbers give the order, as a robot's clock may start at 1970 each time.
fn sort(parts: &mut Vec<Part<'_>>) {
    let is_one_folder = parts.windows(2).all(|pair| pair[0].path.parent() == pair[1].path.parent());
    let mut starts = HashMap::<String, u64>::new();
    for part in &*parts {
        let start = starts.entry(part.subject.run.clone()).or_insert(u64::MAX);
        *start = (*start).min(if is_one_folder { part.number } else { part.began });
    }
    parts.sort_by_cached_key(|part| (starts[&part.subject.run], part.subject.run.clone(), part.number));
    parts.dedup_by(|one, other| {
        (&one.subject.run, one.number, one.began) == (&other.subject.run, other.number, other.began)
    });
}

impl<'a> Part<'a> {
    fn open(path: &'a Path) -> Result<Self, Flaw> {
        let foreign = || Flaw::Unreadable("it is not a tree's log".into());
        let mut part = None;
        each_message(path, &mut |_| (), |topic, header, data| {
            let value =
                serde_json::from_slice::<Value>(data).ok().filter(|_| topic == DESCRIPTION).ok_or_else(foreign)?;
            if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT.into()) {
                return Err(Flaw::Unreadable(format!("it has format {format}, from a later release")));
            }
            let Description { number, subject, .. } = serde_json::from_value(value).map_err(|_| foreign())?;
            let node_count = count_nodes(&subject.nodes).ok_or_else(foreign)?;
            part = Some(Self { path, number, subject, node_count, began: format::stamp(header).wall });
            Ok(ControlFlow::Break(()))
        })?;
        part.ok_or_else(foreign)
    }
}

struct Joiner {
    range: RangeInclusive<u64>,
    story: Option<Story>,
    run: Option<Run>,
    /// Added to the ticks of a later run, so that they follow those of the run before.
    offset: u64,
}

struct Run {
    id: String,
    present: Present,
    has_begun: bool,
    /// The recording has heard all of `present`.
    is_shown: bool,
    was_ever_shown: bool,
}

impl Joiner {
    /// Gives a warning, if the file is flawed where it matters.
    fn read(&mut self, part: &Part<'_>, progress: &mut dyn FnMut(u64)) -> Result<Option<String>, String> {
        let run =
            self.run.take().filter(|run| run.id == part.subject.run && run.present.states.len() == part.node_count);
        let mut run = run.unwrap_or_else(|| Run {
            id: part.subject.run.clone(),
            present: Present::new(part.node_count),
            has_begun: false,
            is_shown: false,
            was_ever_shown: false,
        });
        let mut refusal = None;
        let ending = each_message(part.path, progress, |topic, header, data| {
            let hear = |stamp: Stamp, entry: LogEntry<'_>| {
                if !entry.fits(part.node_count) || !(run.present.stamp.tick..LAST_TICK).contains(&stamp.tick) {
                    return Err(Flaw::Damaged("a message does not fit the tree, or is out of order".into()));
                }
                refusal = self.hear(part, &mut run, stamp, entry).err();
                Ok(if refusal.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            };
            let heard = if topic == DESCRIPTION { Ok(None) } else { format::decode(topic, header, data, hear) };
            heard.map_err(|error| Flaw::Damaged(error.to_string()))?.unwrap_or(Ok(ControlFlow::Continue(())))
        });
        let (end, name) = (run.present.stamp.wall, part.path.file_name().unwrap_or_default().display());
        let matters =
            self.range.contains(&end) || (end < *self.range.start() && matches!(ending, Err(Flaw::Damaged(_))));
        self.run = Some(run);
        let warning =
            ending.err().filter(|_| matters).map(|flaw| format!("{name} ends at {}: {}.", time(end), reason(flaw)));
        refusal.map_or(Ok(warning), Err)
    }

    fn hear(&mut self, part: &Part<'_>, run: &mut Run, stamp: Stamp, entry: LogEntry<'_>) -> Result<(), String> {
        let (before, (&from, &to)) = (run.present.stamp, (self.range.start(), self.range.end()));
        // The range may begin or end among quiet ticks, which no message stands for.
        let is_after_quiet = run.has_begun && stamp.tick > before.tick + 1 && !matches!(entry, LogEntry::Whole { .. });
        for edge in [from, to].into_iter().filter(|edge| is_after_quiet && (before.wall + 1..stamp.wall).contains(edge))
        {
            let ticks = u128::from(stamp.tick - before.tick) * u128::from(edge - before.wall)
                / u128::from(stamp.wall - before.wall);
            let quiet = before.towards(stamp, before.tick + u64::try_from(ticks).unwrap_or(0));
            self.show(part, run, quiet, LogEntry::Quiet)?;
        }
        run.has_begun = true;
        if self.range.contains(&stamp.wall) {
            return self.show(part, run, stamp, entry);
        }
        run.is_shown = false;
        run.present.hear(stamp, entry);
        Ok(())
    }

    fn show(&mut self, part: &Part<'_>, run: &mut Run, stamp: Stamp, entry: LogEntry<'_>) -> Result<(), String> {
        let story = self.story.get_or_insert_with(|| Story {
            title: part.subject.title.clone(),
            nodes: part.subject.nodes.clone(),
            recording: Recording::new(part.node_count, MEMORY_LIMIT),
            warnings: Vec::new(),
        });
        let is_new_run = !std::mem::replace(&mut run.was_ever_shown, true);
        if is_new_run && !is_same_tree(&story.nodes, &part.subject.nodes) {
            let (path, time) = (part.path.display(), time(stamp.wall));
            return Err(format!(
                "from {time}, {path} is of another tree than the logs before it; choose one with --from or --to"
            ));
        }
        let recording = &mut story.recording;
        let earlier_run = recording.latest_tick().filter(|_| is_new_run);
        if let Some(latest) = earlier_run {
            self.offset = (latest + 2).wrapping_sub(stamp.tick);
        }
        run.present.hear(stamp, entry);
        let shifted = Stamp { tick: stamp.tick.wrapping_add(self.offset), ..stamp };
        if !std::mem::replace(&mut run.is_shown, true) {
            run.present.entries().for_each(|entry| recording.hear(shifted, entry));
        }
        recording.hear(shifted, entry);
        if earlier_run.is_some() {
            recording.explain_gap("The program stopped, and was started again.");
        }
        if recording.has_dropped_ticks() {
            return Err(format!("that is more than a page can hold; end the range before {}", time(stamp.wall)));
        }
        Ok(())
    }
}

/// Its code may have moved.
fn is_same_tree(one: &Value, other: &Value) -> bool {
    let essence = |nodes: &Value| {
        let of_node = |node: &Value| ["parent", "kind", "label"].map(|key| node[key].clone());
        nodes.as_array().map(|nodes| nodes.iter().map(of_node).collect::<Vec<_>>())
    };
    essence(one) == essence(other)
}

fn reason(flaw: Flaw) -> String {
    match flaw {
        Flaw::Unfinished => "it is unfinished, as its program was killed or still runs, or it was cut".into(),
        Flaw::Damaged(how) => format!("it is damaged ({how})"),
        Flaw::Unreadable(why) => why,
    }
}

fn time(wall: u64) -> String {
    format!("{:.3}", Timestamp::from_nanosecond(wall.into()).unwrap_or_default())
}
