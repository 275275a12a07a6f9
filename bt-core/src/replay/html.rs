//! Joins the page's source files and a recording into one document.

use alloc::vec::Vec;
use std::io::{self, Write};

use serde_json::json;

use super::history::{Frame, History};
use crate::model::{NodeInfo, Role};

const MARKUP: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// ES modules, each after those that it imports.
const SCRIPTS: [&str; 6] = [
    include_str!("page/dom.js"),
    include_str!("page/recording.js"),
    include_str!("page/tree-view.js"),
    include_str!("page/timeline.js"),
    include_str!("page/details.js"),
    include_str!("page/main.js"),
];

pub struct Recording<'a> {
    pub title: &'a str,
    pub nodes: Vec<NodeInfo>,
    pub history: &'a History,
    /// The latest tick, which is not in the history yet.
    pub open: Option<Frame>,
    pub ticks: u64,
}

pub fn write(recording: &Recording<'_>, mut output: impl Write) -> io::Result<()> {
    write!(output, "{MARKUP}<style>\n{STYLE}</style>\n<script type=\"application/json\" id=\"recording\">")?;
    write_recording(recording, InScript(&mut output))?;
    writeln!(output, "</script>\n<script type=\"module\">")?;
    for line in SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import ")) {
        writeln!(output, "{line}")?;
    }
    writeln!(output, "</script>")?;
    output.flush()
}

/// The `RecordingData` of `page/recording.js`.
fn write_recording(recording: &Recording<'_>, output: impl Write) -> serde_json::Result<()> {
    let node = |node: &NodeInfo| {
        json!({
            "parent": node.parent().map(|parent| parent.0),
            "kind": node.imported_id().unwrap_or(node.kind()),
            "isQuestion": node.row.kind.role == Role::Question,
            "label": node.label(),
            "source": node.source(),
            "arm": node.arm(),
            "file": node.file(),
            "line": node.line(),
        })
    };
    let Recording { title, nodes, history, open, ticks } = recording;
    let repeats = history.frames.iter().filter(|frame| frame.repeats > 0);
    let header = json!({
        "title": title,
        "nodes": nodes.iter().map(node).collect::<Vec<_>>(),
        "firstTick": history.first_tick,
        "ticks": ticks,
        "initial": history.initial,
        "repeats": repeats.map(|frame| (frame.tick, frame.repeats)).collect::<Vec<_>>(),
    });
    let frames = history.frames.iter().chain(open);
    let frames: Vec<_> =
        frames.map(|frame| (frame.tick, &frame.changes, &frame.halts, &frame.failures, &frame.note)).collect();
    serde_json::to_writer(output, &(header, frames))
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
