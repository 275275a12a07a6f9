//! Names a log's files, and tells them from all others in the folder.

use std::collections::HashSet;
use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use jiff::civil::DateTime;

use super::format::START;

const AFTER_NUMBER: &str = "%Y-%m-%dT%H-%M-%SZ.mcap";
/// The start of 2025, as time since 1970. No log is older, so an earlier date is that of a clock that was not set.
const EARLIEST_TRUE_DATE: Duration = Duration::from_secs(1_735_689_600);

pub struct OwnFile {
    pub number: u64,
    pub path: PathBuf,
    pub bytes: u64,
    modified: Option<SystemTime>,
}

impl OwnFile {
    fn of(number: u64, entry: &DirEntry) -> Option<Self> {
        // This does not follow links.
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        let is_own = File::open(entry.path()).and_then(starts_as_a_log).ok()?;
        is_own.then(|| Self { number, path: entry.path(), bytes: metadata.len(), modified: metadata.modified().ok() })
    }

    /// Unknown if the clock has been set since the file was written.
    pub fn age(&self) -> Option<Duration> {
        let (modified, now, earliest) =
            (self.modified?, SystemTime::now(), SystemTime::UNIX_EPOCH + EARLIEST_TRUE_DATE);
        (earliest <= modified || now < earliest).then(|| now.duration_since(modified).unwrap_or_default())
    }
}

/// As far as it goes: a crash may leave a file empty or cut.
pub fn starts_as_a_log(file: impl Read) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(START.len() as u64).read_to_end(&mut start)?;
    Ok(start.iter().zip(START).all(|(byte, wanted)| byte == wanted || *wanted == b'?'))
}

pub fn name(number: u64, wall: u64) -> String {
    format!("{number:06}_{}", Timestamp::from_nanosecond(wall.into()).unwrap_or_default().strftime(AFTER_NUMBER))
}

/// Only for a name that is spelled exactly as ours are.
fn number_in(name: &str) -> Option<u64> {
    let (number, rest) = name.split_once('_')?;
    let (number, time) = (number.parse().ok()?, DateTime::strptime(AFTER_NUMBER, rest).ok()?);
    (name == format!("{number:06}_{}", time.strftime(AFTER_NUMBER))).then_some(number)
}

fn numbered(folder: &Path) -> io::Result<impl Iterator<Item = (u64, DirEntry)>> {
    Ok(fs::read_dir(folder)?.flatten().filter_map(|entry| Some((number_in(entry.file_name().to_str()?)?, entry))))
}

/// Oldest first. Numbers give the order, since a robot's clock may be wrong.
pub fn list(folder: &Path) -> io::Result<Vec<OwnFile>> {
    let mut files: Vec<_> = numbered(folder)?.filter_map(|(number, entry)| OwnFile::of(number, &entry)).collect();
    files.sort_by_key(|file| file.number);
    Ok(files)
}

/// Passes over the numbers that other programs' files have.
pub fn free_number_after(folder: &Path, latest: u64) -> io::Result<u64> {
    let taken: HashSet<u64> = numbered(folder)?.map(|(number, _)| number).collect();
    Ok((latest..=u64::MAX).skip(1).find(|number| !taken.contains(number)).unwrap_or(u64::MAX))
}
