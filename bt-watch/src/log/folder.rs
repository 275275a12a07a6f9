//! Names a log's files, and deletes the old ones.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;

use super::options::Log;

const AFTER_NUMBER: &str = "%Y-%m-%dT%H-%M-%SZ.mcap";

/// Oldest first. Numbers give the order, since a robot's clock may be wrong.
fn numbered(folder: &Path) -> io::Result<Vec<(u64, DirEntry)>> {
    let number = |entry: &DirEntry| {
        let name = entry.file_name();
        let (number, rest) = name.to_str()?.split_once('_')?;
        DateTime::strptime(AFTER_NUMBER, rest).ok().and(number.parse().ok())
    };
    let mut files: Vec<_> =
        fs::read_dir(folder)?.flatten().filter_map(|entry| Some((number(&entry)?, entry))).collect();
    files.sort_by_key(|&(number, _)| number);
    Ok(files)
}

/// Makes room for a full file, and creates it. Gives its number too.
pub fn create_next(log: &Log, wall: u64) -> io::Result<(File, PathBuf, u64)> {
    fs::create_dir_all(&log.folder)?;
    let files = numbered(&log.folder)?;
    let number = files.last().map_or(1, |(number, _)| number.saturating_add(1));
    let mut bytes = log.file_bytes() + log.file_bytes() / 8;
    for (metadata, entry) in files.iter().rev().filter_map(|(_, entry)| Some((entry.metadata().ok()?, entry))) {
        bytes = bytes.saturating_add(metadata.len());
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default();
        if bytes > log.kept_bytes || age > log.kept_age {
            // One that cannot be deleted is no reason to stop logging.
            _ = fs::remove_file(entry.path());
        }
    }
    let time = Timestamp::from_nanosecond(wall.into()).unwrap_or_default();
    let path = log.folder.join(format!("{number:06}_{}", time.strftime(AFTER_NUMBER)));
    Ok((File::create_new(&path)?, path, number))
}
