//! Someone takes away what the log is writing to. Windows refuses much of that while a file is open.

#![cfg(unix)]

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::{FileExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use bt_watch::{Log, Watch};
use tempfile::tempdir;

use crate::{
    assert_states_are_right, files, guarded, logging, read, robot, robots_folder, simulate, wait_for_disk, wait_until,
};

/// Gives a watch whose three files hold the ticks 0 to 499, 499 to 998 and 998 to 1199, and one note each.
fn three_files(folder: &Path) -> (Watch, Vec<PathBuf>) {
    let (mut tree, mut watch) = (guarded(), logging(Log::new(folder).rotate_after(Duration::from_secs(10))));
    for ticks in [0..400, 400..800, 800..1200] {
        simulate(&mut tree, &mut watch, ticks);
        watch.note("noted");
    }
    wait_for_disk(folder, 1199, "noted");
    (watch, files(folder))
}

/// After `harm` to the folder or its open file, the log goes on, and agrees with the program that it lacks these ticks and notes.
#[track_caller]
fn assert_loses(ticks: u64, notes: u64, harm: impl FnOnce(&Path, &Path)) {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("logs");
    let (mut watch, before) = three_files(&folder);
    harm(&folder, &before[2]);
    wait_until(|| !watch.losses().is_empty() && watch.losses().error.is_none());
    assert_eq!((watch.losses().ticks, watch.losses().notes), (ticks, notes));
    simulate(&mut guarded(), &mut watch, 1200..1250);
    assert_eq!(watch.finish().to_string(), format!("the log has lost {ticks} ticks and {notes} notes"));

    let (data, _) = read(&files(&folder)).unwrap();
    assert_states_are_right(&data);
    let in_gaps: u64 = data.gaps().iter().map(|(first, last, _)| last - first + 1).sum();
    assert_eq!((data.number("firstTick") + in_gaps, data.number("ticks")), (ticks, 1250));
    let cause = "The log could not be written: its file was deleted, moved or overwritten.";
    let note = &data.ticks()[&1199].note;
    assert_eq!(*note, format!("Lost before this tick: {ticks} ticks and {notes} notes. {cause}"));
}

#[test]
fn a_deleted_folder_loses_its_finished_files_too() {
    assert_loses(1199, 3, |folder, _| {
        // In one step, however slow this thread is.
        fs::rename(folder, folder.with_file_name("trash")).unwrap();
        fs::remove_dir_all(folder.with_file_name("trash")).unwrap();
    });
}

#[test]
fn a_deleted_file_loses_only_its_own_ticks() {
    assert_loses(200, 1, |_, open| fs::remove_file(open).unwrap());
}

#[test]
fn a_renamed_file_is_missed_and_left_whole() {
    let archive = tempdir().unwrap();
    assert_loses(200, 1, |_, open| fs::rename(open, archive.path().join("incident.mcap")).unwrap());
    let (data, warnings) = read(&files(&archive)).unwrap();
    assert_eq!((data.number("ticks"), warnings), (1200, vec![]));
}

#[test]
fn a_replaced_file_is_missed() {
    assert_loses(200, 1, |folder, open| {
        fs::write(folder.join("other"), vec![0; fs::read(open).unwrap().len()]).unwrap();
        fs::rename(folder.join("other"), open).unwrap();
    });
}

#[test]
fn an_emptied_file_is_missed() {
    assert_loses(200, 1, |_, open| drop(File::create(open).unwrap()));
}

#[test]
fn an_overwritten_file_is_missed() {
    assert_loses(200, 1, |_, open| File::options().write(true).open(open).unwrap().write_all_at(&[0; 100], 0).unwrap());
}

#[test]
fn a_cut_file_loses_only_what_was_cut() {
    let folder = tempdir().unwrap();
    let (watch, before) = three_files(folder.path());
    let length = before[2].metadata().unwrap().len();
    File::options().write(true).open(&before[2]).unwrap().set_len(length - 1).unwrap();
    let losses = watch.finish();
    let (data, _) = read(&files(&folder)).unwrap();
    let [(first @ 1100.., 1198, _)] = data.gaps()[..] else { panic!("{:?}", data.gaps()) };
    assert_eq!((losses.ticks, losses.notes, losses.error), (1199 - first, 1, None));
}

#[test]
fn a_file_that_is_deleted_just_before_the_end_is_missed() {
    let folder = tempdir().unwrap();
    let (watch, before) = three_files(folder.path());
    fs::remove_file(&before[2]).unwrap();
    assert_eq!(watch.finish().to_string(), "the log has lost 200 ticks and 1 notes");
    let (data, warnings) = read(&files(&folder)).unwrap();
    assert!(matches!(data.gaps()[..], [(999, 1198, _)]) && warnings.is_empty(), "{:?}", data.gaps());
}

#[test]
fn finished_files_may_be_taken_away() {
    let folder = tempdir().unwrap();
    let (mut watch, before) = three_files(folder.path());
    fs::remove_file(&before[0]).unwrap();
    simulate(&mut guarded(), &mut watch, 1200..1600);
    wait_for_disk(&folder, 1599, "");
    assert!(watch.losses().is_empty());

    // Nor do they count later, with a real loss: that of the ticks 1498 to 1598.
    fs::remove_file(files(&folder).last().unwrap()).unwrap();
    assert_eq!(watch.finish().to_string(), "the log has lost 101 ticks and 0 notes");
}

#[test]
fn when_the_disk_fails_the_tree_runs_on_and_the_log_takes_up_again() {
    let parent = tempdir().unwrap();
    let [folder, disk, no_disk] = ["logs", "disk", "no disk"].map(|name| parent.path().join(name));
    let point_folder_at = |target: &Path| {
        symlink(target, parent.path().join("link")).unwrap();
        fs::rename(parent.path().join("link"), &folder).unwrap();
    };
    fs::create_dir(&disk).unwrap();
    fs::write(&no_disk, "a file in the folder's place").unwrap();
    point_folder_at(&disk);
    let (mut tree, mut watch) = (guarded(), logging(Log::new(&folder)));
    simulate(&mut tree, &mut watch, 0..500);
    wait_for_disk(&folder, 499, "");

    point_folder_at(&no_disk);
    wait_until(|| watch.losses().error.is_some());
    simulate(&mut tree, &mut watch, 500..700);
    watch.note("lost");
    wait_until(|| watch.losses().notes == 1);
    assert_eq!((watch.losses().ticks, watch.losses().error), (700, Some(ErrorKind::AlreadyExists)));
    assert!(Watch::new(&tree, "").log_to(Log::new(&folder)).unwrap_err().to_string().starts_with("cannot log to "));

    point_folder_at(&disk);
    wait_until(|| watch.losses().error.is_none());
    simulate(&mut tree, &mut watch, 700..800);
    assert_eq!(watch.finish().to_string(), "the log has lost 199 ticks and 1 notes");
    let (data, warnings) = read(&files(&folder)).unwrap();
    assert_states_are_right(&data);
    let [(500, 698, reason)] = &data.gaps()[..] else { panic!("{:?}", data.gaps()) };
    assert!(reason.starts_with("The log could not be written: ") && warnings.is_empty());
    assert!(data.ticks()[&699].note.starts_with("Lost before this tick: 199 ticks and 1 notes"));
}

#[test]
fn a_program_that_never_asks_is_told_of_a_loss_on_standard_error() {
    if let Some(folder) = robots_folder() {
        let (_watch, before) = three_files(&folder);
        return fs::remove_file(&before[2]).unwrap();
    }
    let folder = tempdir().unwrap();
    let errors = robot(&[], &folder).stderr(Stdio::piped()).output().unwrap().stderr;
    let expected = format!(
        "bt-watch: cannot log to {}: its file was deleted, moved or overwritten\n\
         bt-watch: the log has lost 200 ticks and 1 notes\n",
        folder.path().display()
    );
    assert_eq!(String::from_utf8(errors).unwrap(), expected);
}
