//! Joins the page's source files and a recording into one document.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::history::Frame;
use super::recording::Recording;

const MARKUP: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// ES modules, each after those that it imports.
const SCRIPTS: &[&str] = &[
    include_str!("page/dom.js"),
    include_str!("page/sorted.js"),
    include_str!("page/recording.js"),
    include_str!("page/times.js"),
    include_str!("page/names.js"),
    include_str!("page/statistics.js"),
    include_str!("page/tree-view.js"),
    include_str!("page/lanes.js"),
    include_str!("page/timeline.js"),
    include_str!("page/details.js"),
    include_str!("page/node-panel.js"),
    include_str!("page/search.js"),
    include_str!("page/address.js"),
    include_str!("page/live.js"),
    include_str!("page/keys.js"),
    include_str!("page/main.js"),
];

pub struct Page<'a> {
    pub title: &'a str,
    pub nodes: &'a Value,
    pub recording: &'a Recording,
    pub warnings: &'a [String],
    /// Tells one run of a program from another, if the page is to ask it for more.
    pub live_run: Option<&'a str>,
}

impl Page<'_> {
    /// # Errors
    ///
    /// If `output` does.
    pub fn write_html(&self, output: impl Write) -> io::Result<()> {
        let mut output = io::BufWriter::new(output);
        let markup = MARKUP.replace("CONNECT", if self.live_run.is_some() { "'self'" } else { "'none'" });
        write!(output, "{markup}<style>\n{STYLE}</style>\n<script type=\"application/json\" id=\"recording\">")?;
        self.write_data(None, InScript(&mut output))?;
        writeln!(output, "</script>\n<script type=\"module\">")?;
        for line in SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import ")) {
            writeln!(output, "{line}")?;
        }
        writeln!(output, "</script>")?;
        output.flush()
    }

    /// The `RecordingData` of `page/recording.js`. For a page that has the ticks before `since`, only what may have changed.
    ///
    /// # Errors
    ///
    /// If `output` does.
    pub fn write_data(&self, since: Option<u64>, output: impl Write) -> io::Result<()> {
        let Recording { history, gaps, .. } = self.recording;
        let since = since.filter(|&since| since >= history.first_tick);
        let known = since.map_or(0, |since| history.frames.partition_point(|frame| frame.next_tick() < since));
        let open = self.recording.open_frame();
        let frames = || history.frames.range(known..).chain(&open);

        let repeats = frames().filter(|frame| frame.repeats > 0).map(|frame| (frame.stamp.tick, frame.repeats));
        let mut header = json!({
            "title": self.title,
            "liveRun": self.live_run,
            "warnings": self.warnings,
            "firstTick": history.first_tick,
            "hasDropped": history.has_dropped,
            "ticks": self.recording.latest_tick().map_or(0, |latest| latest + 1),
            "repeats": repeats.collect::<Vec<_>>(),
            "gaps": gaps.iter().map(|gap| (gap.first, gap.last, &gap.reason)).collect::<Vec<_>>(),
            "walls": differences(frames().map(|frame| frame.stamp.wall)),
            "times": differences(frames().map(|frame| frame.stamp.time)),
        });
        if since.is_none() {
            header["nodes"] = self.nodes.clone();
            header["initial"] = json!(history.initial);
            header["initialValues"] = json!(history.initial_values.iter().collect::<Vec<_>>());
        }
        // They do not go through `Value`, which would take many times the memory.
        let with_values = frames().filter(|frame| !frame.values.is_empty());
        let values: Vec<_> = with_values.map(|frame| (frame.stamp.tick, &frame.values)).collect();
        let frames: Vec<_> = frames().map(columns).collect();
        Ok(serde_json::to_writer(output, &(header, frames, values))?)
    }
}

type Columns<'a> = (u64, &'a [u32], &'a [(u32, Option<u32>)], &'a [(u32, u32)], &'a str);

fn columns(Frame { stamp, changes, events, note, .. }: &Frame) -> Columns<'_> {
    let (halts, failures) = events.as_ref().map(|events| (&*events.halts, &*events.failures)).unwrap_or_default();
    (stamp.tick, changes, halts, failures, note)
}

/// In microseconds, which JavaScript's numbers hold exactly.
fn differences(nanos: impl Iterator<Item = u64>) -> Vec<i64> {
    let micros = nanos.map(|nanos| (nanos / 1000).cast_signed());
    micros.scan(0, |before, now| Some(now - core::mem::replace(before, now))).collect()
}

/// JSON inside `<script>` must not hold `</script` or `<!--`, so `<` is written as a JSON escape.
struct InScript<W>(W);

impl<W: Write> Write for InScript<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for (index, run) in bytes.split(|&byte| byte == b'<').enumerate() {
            self.0.write_all(if index == 0 { b"" } else { br"\u003c" })?;
            self.0.write_all(run)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
