//! A folder has one writer at a time.

use std::fs;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::Path;
use std::process::Stdio;

use bt_watch::{Log, Watch};
use tempfile::tempdir;

use crate::{files, guarded, log_ticks, logging, read, robot, robots_folder, simulate};

#[track_caller]
fn assert_is_refused(folder: &Path) {
    let before = files(folder);
    let error = Watch::new(&guarded(), "").log_to(Log::new(folder).keep_bytes(6000)).unwrap_err();
    assert!(error.to_string().ends_with(": another watch is logging there; give each its own folder"), "{error}");
    assert_eq!((error.kind(), files(folder)), (ErrorKind::ResourceBusy, before));
}

#[test]
fn a_second_watch_is_refused_until_the_first_has_ended() {
    let folder = tempdir().unwrap();
    let mut first = logging(Log::new(folder.path()));
    simulate(&mut guarded(), &mut first, 0..1000);
    assert_is_refused(folder.path());
    assert!(first.finish().is_empty());
    log_ticks(Log::new(folder.path()), 10);

    // As in `bt view logs/*`, which names the lock too.
    let everything: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    let (data, warnings) = read(&everything).unwrap();
    assert_eq!((data.number("ticks"), warnings), (1011, vec![]));
}

#[test]
fn a_second_program_is_refused_until_the_first_is_killed() {
    if let Some(folder) = robots_folder() {
        let _watch = logging(Log::new(folder));
        println!("logging");
        io::read_to_string(io::stdin()).unwrap();
        return;
    }
    let folder = tempdir().unwrap();
    let mut first = robot(&[], &folder).stdin(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(first.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().ends_with("logging")));
    assert_is_refused(folder.path());
    first.kill().unwrap();
    first.wait().unwrap();

    // As if the first had run as another user.
    let lock = folder.path().join("bt-watch.lock");
    let mut permissions = lock.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&lock, permissions).unwrap();
    let _second = logging(Log::new(folder.path()));
    assert_is_refused(folder.path());
}

#[cfg(unix)]
#[test]
fn a_lock_that_is_deleted_is_taken_again() {
    let folder = tempdir().unwrap();
    let (mut tree, mut watch) = (guarded(), logging(Log::new(folder.path())));
    let lock = folder.path().join("bt-watch.lock");
    fs::remove_file(&lock).unwrap();
    crate::wait_until(|| lock.exists());
    // The file comes a moment before the lock on it, and these ticks after both.
    simulate(&mut tree, &mut watch, 0..10);
    crate::wait_for_disk(&folder, 9, "");
    assert_is_refused(folder.path());
    assert!(watch.finish().is_empty());
}
