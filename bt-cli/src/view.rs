//! `bt view`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bt_core::replay::parts::{Page, is_from_firmware, replay_dump};
use bt_watch::reading::{self, Story};
use indicatif::{ProgressBar, ProgressStyle};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ZonedDateTime};

/// No microcontroller's dump is larger.
const LARGEST_DUMP: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Request {
    /// Log files or their folders; or a journal's dump, with its tree's description
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Leaves out what is earlier: "2026-12-21 14:00" in local time, "2026-12-21T14:00Z", or "2h ago"
    #[arg(long, value_name = "TIME", value_parser = nanos_since_1970)]
    from: Option<u64>,
    /// Leaves out what is later
    #[arg(long, value_name = "TIME", value_parser = nanos_since_1970)]
    to: Option<u64>,
    /// Writes the page there, and opens no browser
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn nanos_since_1970(text: &str) -> Result<u64, String> {
    let time = match (text.parse::<Timestamp>(), text.parse::<Span>()) {
        (Ok(time), _) => Ok(time),
        (_, Ok(span)) => ZonedDateTime::now().checked_sub(span.abs()).map(Timestamp::from),
        _ => text.parse::<DateTime>().and_then(|time| TimeZone::system().to_timestamp(time)),
    };
    let time = time.map_err(|_| r#"write a time as "2026-12-21 14:00", "2026-12-21T14:00Z" or "2h ago""#)?;
    Ok(time.as_nanosecond().max(0).try_into().unwrap_or(u64::MAX))
}

pub fn show(request: &Request) -> Result<(), String> {
    let files = request.logs.iter().map(|path| files_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
    if let Some(output) = request.output.as_ref().filter(|output| is_log(output) || is_dump(output)) {
        return Err(format!("{} is a log, which the page would overwrite", output.display()));
    }
    let story =
        if files.iter().any(|file| is_dump(file)) { read_dump(request, &files) } else { read_logs(request, &files) };
    let Story { title, nodes, recording, warnings } = &story?;
    for warning in warnings {
        eprintln!("warning: {warning}");
    }
    let write = |file: File| {
        let progress = progress_bar("writing {bytes}", 0);
        let written = Page { title, nodes, recording, warnings, live_run: None }.write_html(progress.wrap_write(file));
        progress.finish_and_clear();
        written
    };
    if let Some(path) = &request.output {
        return File::create(path).and_then(write).map_err(|error| format!("cannot write {}: {error}", path.display()));
    }
    let path = (tempfile::Builder::new().prefix("bt-view-").suffix(".html").tempfile())
        .and_then(|file| Ok(file.keep()?))
        .and_then(|(file, path)| write(file).and(Ok(path)))
        .map_err(|error| format!("cannot write a temporary file: {error}; name another with --output"))?;
    println!("{}", path.display());
    if open::that_detached(&path).is_err() {
        eprintln!("warning: no browser could be started; open that file yourself");
    }
    Ok(())
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>, String> {
    let cannot_read = |error: io::Error| format!("cannot read {}: {error}", path.display());
    if !path.metadata().map_err(cannot_read)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = fs::read_dir(path).map_err(cannot_read)?.flatten().map(|entry| entry.path());
    let logs: Vec<_> = entries.filter(|path| is_log(path)).collect();
    if logs.is_empty() { Err(format!("{} holds no .mcap file", path.display())) } else { Ok(logs) }
}

fn is_log(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mcap"))
}

fn is_dump(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && is_from_firmware(&start)
}

fn read_logs(request: &Request, files: &[PathBuf]) -> Result<Story, String> {
    let range = request.from.unwrap_or(0)..=request.to.unwrap_or(u64::MAX);
    if range.is_empty() {
        return Err("--from is later than --to".into());
    }
    let bytes = files.iter().filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum();
    let progress = progress_bar("reading {wide_bar} {bytes} of {total_bytes}", bytes);
    let story = reading::read(files, range, &mut |bytes| progress.inc(bytes));
    progress.finish_and_clear();
    story
}

fn read_dump(request: &Request, files: &[PathBuf]) -> Result<Story, String> {
    if request.from.or(request.to).is_some() {
        return Err("a journal has no wall clock, so --from and --to do not apply".into());
    }
    let read = |path: &PathBuf| {
        let fits = path.metadata().is_ok_and(|metadata| metadata.len() <= LARGEST_DUMP);
        let bytes = if fits && is_dump(path) {
            fs::read(path)
        } else {
            Err(io::Error::other("it is no dump or description of up to 64 MiB"))
        };
        bytes.map_err(|error| format!("cannot read {}: {error}", path.display()))
    };
    let replayed = replay_dump(&files.iter().map(read).collect::<Result<Vec<_>, _>>()?)?;
    let title = files.last().and_then(|file| file.file_stem()).unwrap_or_default().display().to_string();
    let warnings = replayed.warning.map(String::from).into_iter().collect();
    Ok(Story { title, nodes: replayed.nodes, recording: replayed.recording, warnings })
}

/// It shows only on a terminal.
fn progress_bar(template: &str, bytes: u64) -> ProgressBar {
    ProgressBar::new(bytes)
        .with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
