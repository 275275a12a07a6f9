//! This program runs itself, as the robot.

#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use bt_core::prelude::*;
use bt_watch::{Log, Watch};
use proptest::prelude::Rng;
use proptest::test_runner::TestRunner;
use tempfile::tempdir;

use crate::{assert_states_are_right, files, guarded, read, robot, robots_folder, simulate};

#[test]
fn a_killed_program_leaves_a_log_that_lacks_at_most_its_last_second() {
    if let Some(folder) = robots_folder() {
        let (mut tree, mut watch) = (guarded(), Watch::new(&guarded(), ""));
        watch.log_to(Log::new(folder).rotate_after(Duration::from_millis(900))).unwrap();
        let period = Duration::from_millis(env::var("PERIOD").unwrap().parse().unwrap());
        println!("logging");
        for mut tick in 0..5000 {
            tree.tick_observed(&mut tick, &mut watch);
            thread::sleep(period);
        }
        return;
    }
    let mut random = TestRunner::new(bt_tests::seeded(1)).new_rng();
    thread::scope(|scope| {
        // At the longer period, nothing changes after the first tick.
        for (period, millis) in [1, 30].repeat(6).into_iter().map(|period| (period, random.next_u64() % 2800)) {
            let folder = tempdir().unwrap();
            let mut robot = robot(&[], &folder);
            scope.spawn(move || {
                let mut robot = robot.env("PERIOD", period.to_string()).spawn().unwrap();
                let mut lines = BufReader::new(robot.stdout.take().unwrap()).lines();
                assert!(lines.any(|line| line.unwrap().ends_with("logging")));
                thread::sleep(Duration::from_millis(millis));
                let death = SystemTime::UNIX_EPOCH.elapsed().unwrap();
                robot.kill().unwrap();
                robot.wait().unwrap();

                let (data, warnings) = read(&files(&folder)).unwrap();
                assert_states_are_right(&data);
                let end = Duration::from_micros(data.last("walls").cast_unsigned());
                assert!(death.saturating_sub(end) <= Duration::from_secs(1), "{:?}", death.saturating_sub(end));
                assert!(data.gaps().is_empty() && warnings.iter().all(|warning| warning.contains("unfinished")));
            });
        }
    });
}

/// A limit on a file's size fails a write halfway, as a full disk does.
#[test]
fn a_write_that_fails_halfway_leaves_whole_chunks_and_is_reported() {
    if let Some(folder) = robots_folder() {
        let mut watch = crate::logging(Log::new(folder));
        simulate(&mut guarded(), &mut watch, 0..20_000);
        return println!("{}", watch.finish());
    }
    let folder = tempdir().unwrap();
    let mut robot = robot(&["sh", "-c", r#"trap '' XFSZ; ulimit -f 16; exec "$0" "$@""#], &folder);
    let report = String::from_utf8(robot.output().unwrap().stdout).unwrap();

    let (data, _) = read(&files(&folder)).unwrap();
    assert_states_are_right(&data);
    let lost: u64 = data.gaps().iter().map(|(first, last, _)| last - first + 1).sum();
    assert!(report.contains(&format!("the log has lost {lost} ticks and 0 notes\n")), "{lost}: {report}");
    assert!(data.gaps()[0].2.contains("too large") && data.number("ticks") == 20_000);
}

#[test]
fn a_program_that_has_run_out_of_file_descriptors_logs_on() {
    if let Some(folder) = robots_folder() {
        let mut watch = crate::logging(Log::new(&folder));
        let _leaked: Vec<_> = std::iter::from_fn(|| std::fs::File::open(&folder).ok()).collect();
        simulate(&mut guarded(), &mut watch, 0..300);
        return assert_eq!(watch.finish().to_string(), "the log has lost 0 ticks and 0 notes");
    }
    let folder = tempdir().unwrap();
    assert!(robot(&["sh", "-c", r#"ulimit -n 64; exec "$0" "$@""#], &folder).output().unwrap().status.success());
    let (data, warnings) = read(&files(&folder)).unwrap();
    assert_eq!((data.number("ticks"), warnings), (300, vec![]));
}
