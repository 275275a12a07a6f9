use std::fs::{self, File};
use std::io::ErrorKind;
use std::time::{Duration, SystemTime};

use bt_core::prelude::*;
use bt_watch::{Live, Log, Watch};
use tempfile::tempdir;

use crate::{START, assert_states_are_right, files, guarded, logging, read, read_range, simulate, wait_until};

fn log_ticks(log: Log, count: u64) {
    let mut watch = logging(log);
    simulate(&mut guarded(), &mut watch, 0..count);
    assert!(watch.finish().is_empty());
}

fn bytes(folder: &tempfile::TempDir) -> u64 {
    files(folder).iter().map(|file| file.metadata().unwrap().len()).sum()
}

fn wall(millis: u64) -> u64 {
    (START + Duration::from_millis(millis)).as_nanos().try_into().unwrap()
}

#[test]
fn a_log_holds_both_clocks_notes_and_values_as_they_were_written() {
    let folder = tempdir().unwrap();
    let (mut tree, mut watch) = (guarded(), logging(Log::new(folder.path().join("new/folder"))));
    let texts = ["0.50", "1e3", "true", "NaN", " 7", "007", "", "\"a\"", "null", "</script>\n장애물", "1e999", "-0"];
    watch.note("before");
    for (tick, text) in (0..).zip(texts) {
        watch.track("a/b c", text);
        simulate(&mut tree, &mut watch, tick..tick + 1);
        watch.note(text);
    }
    simulate(&mut tree, &mut watch, 12..50);
    watch.track("late", "é".repeat(600));
    drop(watch);

    let (data, warnings) = read(&files(folder.path().join("new/folder"))).unwrap();
    let ticks = data.ticks();
    assert_eq!((warnings.len(), ticks.len(), &*ticks[&0].note), (0, 50, "before\n0.50"));
    assert_eq!((0..12).map(|tick| &*ticks[&tick].values["a/b c"]).collect::<Vec<_>>(), texts);
    assert_eq!((&*ticks[&9].note, &ticks[&49].values["late"]), (texts[9], &("é".repeat(500) + "…")));
    assert_eq!((data.last("walls").cast_unsigned(), data.last("times")), (wall(980) / 1000, 980_000));
}

#[test]
fn ticks_that_change_nothing_take_no_room_and_a_tick_allocates_nothing() {
    let size_after = |count: u64| {
        let (folder, mut tree) = (tempdir().unwrap(), tree! { context = u64; retry(forever) { effect(|_| false) } });
        let mut watch = Watch::new(&tree, "");
        watch.__set_wall_clock(START);
        watch.log_to(Log::new(folder.path())).unwrap();
        simulate(&mut tree, &mut watch, 0..count);
        drop(watch);
        assert_eq!(read(&files(&folder)).unwrap().0.ticks()[&(count - 1)].failures.len(), 1);
        bytes(&folder)
    };
    assert!(size_after(10_000) <= size_after(10) + 300);

    let folder = tempdir().unwrap();
    let (mut tree, mut watch) = (guarded(), logging(Log::new(folder.path())));
    watch.serve_page(Live::new(0)).unwrap();
    let mut run = |ticks: std::ops::Range<u64>| {
        for tick in ticks {
            watch.track("tick", tick);
            simulate(&mut tree, &mut watch, tick..tick + 1);
            watch.note(format_args!("{tick:9}"));
        }
    };
    run(0..1);
    assert_eq!(allocation_counter::measure(|| run(1..1000)).count_total, 0);
}

#[test]
fn files_rotate_by_age_and_each_opens_alone() {
    let folder = tempdir().unwrap();
    log_ticks(Log::new(folder.path()).rotate_after(Duration::from_secs(10)), 1200);
    let files = files(&folder);
    let names: Vec<_> = files.iter().map(|file| file.file_name().unwrap()).collect();
    assert_eq!(names[..2], ["000001_2026-12-21T14-00-00Z.mcap", "000002_2026-12-21T14-00-09Z.mcap"]);

    let (middle, _) = read(&files[1..2]).unwrap();
    assert_eq!((files.len(), middle.number("firstTick"), middle.number("ticks")), (3, 499, 999));
    assert_states_are_right(&middle);

    let (ends, _) = read(&[files[2].clone(), files[0].clone(), files[0].clone()]).unwrap();
    assert_eq!(ends.gaps(), [(500, 997, "No log holds them.".into())]);
    assert_states_are_right(&ends);
}

#[test]
fn only_the_oldest_of_its_own_files_go_to_keep_a_size_or_an_age() {
    let folder = tempdir().unwrap();
    let (foreign, old) =
        (folder.path().join("000000_incident.mcap"), folder.path().join("000007_2020-01-01T00-00-00Z.mcap"));
    fs::write(&foreign, "").unwrap();
    File::create(&old).unwrap().set_modified(SystemTime::now() - Duration::from_secs(7200)).unwrap();
    log_ticks(Log::new(folder.path()).keep_for(Duration::from_secs(3 * 3600)), 1);
    assert!(old.exists());
    log_ticks(Log::new(folder.path()).keep_for(Duration::from_secs(3600)), 1);
    assert_eq!((old.exists(), files(&folder).len()), (false, 3));

    log_ticks(Log::new(folder.path()).keep_bytes(60_000), 100_000);
    assert!(foreign.exists() && (30_000..=60_000).contains(&bytes(&folder)), "{}", bytes(&folder));
    let (data, _) = read(&files(&folder)[1..]).unwrap();
    assert!(data.number("firstTick") > 50_000 && data.number("ticks") == 100_000 && data.gaps().is_empty());
}

#[test]
fn a_range_may_begin_and_end_among_quiet_ticks() {
    let folder = tempdir().unwrap();
    log_ticks(Log::new(folder.path()).rotate_after(Duration::from_secs(10)), 2000);
    for (from, to) in [(21_000, 21_500), (11_000, 33_000), (1980, 1980)] {
        let (data, warnings) = read_range(&files(&folder), wall(from)..=wall(to)).unwrap();
        assert_eq!((data.number("firstTick"), data.number("ticks") - 1), (from / 20, to / 20));
        assert_eq!((data.gaps().len(), warnings.len()), (0, 0));
        assert_states_are_right(&data);
    }
    let error = read_range(&files(&folder), wall(50_000)..=u64::MAX).err().unwrap();
    assert!(error.ends_with("from 2026-12-21T14:00:00.000Z to at least 2026-12-21T14:00:39.980Z"), "{error}");
}

#[test]
fn runs_of_one_tree_follow_each_other_and_another_tree_is_refused() {
    let folder = tempdir().unwrap();
    log_ticks(Log::new(folder.path()), 150);
    log_ticks(Log::new(folder.path()), 120);
    let (data, _) = read(&files(&folder)).unwrap();
    assert_eq!(data.gaps(), [(150, 150, "The program stopped, and was started again.".into())]);
    assert_eq!((data.number("ticks"), &data.ticks()[&250].states), (271, &vec![3, 3, 4]));

    Watch::new(&tree! { always_success }, "").log_to(Log::new(folder.path())).unwrap();
    assert!(read(&files(&folder)).err().unwrap().contains("is of another tree"));
    assert!(read_range(&files(&folder), wall(0)..=wall(5000)).is_ok());
}

#[test]
fn a_cut_or_damaged_log_opens_as_far_as_it_goes_and_says_so() {
    let folder = tempdir().unwrap();
    log_ticks(Log::new(folder.path()), 700);
    let files = files(&folder);
    let whole = fs::read(&files[0]).unwrap();
    let mut reached = 0;
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 1 << (at % 8);
        for (is_cut, bytes) in [(true, &whole[..at]), (false, &damaged)] {
            fs::write(&files[0], bytes).unwrap();
            match read(&files) {
                Ok((data, warnings)) => {
                    assert_states_are_right(&data);
                    assert!(data.number("ticks") == 700 || warnings.len() == 1, "{at}");
                    assert!(!is_cut || data.number("ticks") >= reached);
                    reached = if is_cut { data.number("ticks") } else { reached };
                }
                Err(error) => assert!(error.contains("cannot be opened") && reached == 0, "{at}: {error}"),
            }
        }
    }
    assert_eq!(reached, 700);
}

#[test]
fn when_the_writer_falls_behind_the_log_and_the_program_agree_on_what_is_lost() {
    let folder = tempdir().unwrap();
    let (mut tree, mut watch, note) = (guarded(), logging(Log::new(folder.path())), "x".repeat(16_000));
    let mut ticks = 0;
    while watch.losses().ticks == 0 {
        simulate(&mut tree, &mut watch, ticks..ticks + 1);
        watch.note(&note);
        ticks += 1;
        assert!(ticks < 50_000);
    }
    simulate(&mut tree, &mut watch, ticks..ticks + 5);
    let losses = watch.finish();

    let (data, _) = read(&files(&folder)).unwrap();
    assert_states_are_right(&data);
    assert_eq!(data.gaps().iter().map(|(first, last, _)| last - first + 1).sum::<u64>(), losses.ticks);
    assert_eq!((&*data.gaps()[0].2, data.number("ticks")), ("The writer fell behind.", ticks + 5));
    let notes = data.ticks().values().filter(|shown| shown.note.contains('x')).count() as u64;
    assert_eq!((notes + losses.notes, losses.error), (ticks, None));
}

#[test]
fn when_the_disk_fails_the_tree_runs_on_and_the_log_takes_up_again() {
    let parent = tempdir().unwrap();
    let (folder, away) = (parent.path().join("logs"), parent.path().join("away"));
    let (mut tree, mut watch) = (guarded(), logging(Log::new(&folder).rotate_after(Duration::from_secs(10))));
    fs::rename(&folder, &away).unwrap();
    fs::write(&folder, "a file in the folder's place").unwrap();
    simulate(&mut tree, &mut watch, 0..700);
    watch.note("lost");
    wait_until(|| watch.losses().notes == 1);
    assert_eq!(watch.losses().error, Some(ErrorKind::AlreadyExists));
    assert!(Watch::new(&tree, "").log_to(Log::new(&folder)).unwrap_err().to_string().starts_with("cannot log to "));

    fs::remove_file(&folder).unwrap();
    wait_until(|| watch.losses().error.is_none());
    simulate(&mut tree, &mut watch, 700..800);
    assert_eq!(watch.finish().to_string(), "the log has lost 199 ticks and 1 notes");
    let (data, warnings) = read(&[files(&away), files(&folder)].concat()).unwrap();
    assert_states_are_right(&data);
    let [(500, 698, reason)] = &data.gaps()[..] else { panic!("{:?}", data.gaps()) };
    assert!(reason.starts_with("The log could not be written: ") && warnings.is_empty());
    assert!(data.ticks()[&699].note.starts_with("Lost before this tick: 199 ticks and 1 notes"));
}
