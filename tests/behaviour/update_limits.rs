//! The new program's limits apply, and timers are right on a clock with another origin.

use std::time::Duration;

use bt_core::Restored::{CarryOn, StartAgain};
use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_core::{Restored, SnapshotError};
use serde::{Deserialize, Serialize};

use crate::updates::{Log, after, logging, migrated, restored};

fn at(seconds: u64) -> Log {
    Log(String::new(), Duration::from_secs(seconds))
}

/// The second of the new clock at which the new tree ends, if the old one had run for nine.
fn ends_at(mut old: impl Tree<Log>, mut new: impl Tree<Log>) -> u64 {
    old.tick(&mut at(100));
    new.restore(&old.snapshot(&mut at(109)).unwrap(), &mut at(0), CarryOn).unwrap();
    (0..99).find(|&second| new.tick(&mut at(second)) != Running).unwrap()
}

#[test]
fn a_timer_goes_on_from_the_time_that_it_had_spent() {
    let old = || logging!(timeout(30s) { always_running });
    assert_eq!(ends_at(old(), logging!(timeout(10s) { always_running })), 1);
    assert_eq!(ends_at(old(), logging!(timeout(5s) { always_running })), 0);
    assert_eq!(ends_at(old(), logging!(timeout(1min) { always_running })), 51);
}

#[test]
fn a_closure_for_a_limit_is_read_again_only_if_the_program_may_have_set_another() {
    tree! { struct Tuned(seconds: u64); context = Log; timeout(|_| Duration::from_secs(seconds)) { always_running } }
    assert_eq!(ends_at(Tuned::new(30), Tuned::new(10)), 1);

    let drawn = || logging!(timeout(|l| l.1 / 5) { always_running });
    assert_eq!(ends_at(drawn(), drawn()), 11);
    assert_eq!(ends_at(drawn(), logging!(timeout(|l| l.1 + Duration::from_secs(12)) { always_running })), 3);
}

#[derive(Serialize, Deserialize)]
struct Drive {
    speed: u8,
}

impl Action<Log> for Drive {
    fn start(&mut self, log: &mut Log) {
        log.0.push('+');
    }

    fn tick(&mut self, log: &mut Log) -> Status {
        log.0.push(char::from(b'0' + self.speed));
        Running
    }

    fn halt(&mut self, log: &mut Log) {
        log.0.extend(['!', char::from(b'0' + self.speed)]);
    }
}

#[test]
fn an_action_whose_make_was_edited_is_halted_as_it_was_and_made_again() {
    let bytes = after(1, logging!(action(make = |_| Drive { speed: 9 })));
    let slower = || logging!(action(make = |_| Drive { speed: 2 }));
    assert_eq!(restored(&bytes, slower()), "!9+2");
    assert_eq!(migrated(&bytes, slower()), ["all was kept", "", "!9+2"]);
    assert_eq!(restored(&bytes, logging!(action(make = |_| Drive { speed: 9 }, done = |_, _| ()))), "9");

    let (mut tree, mut log) = (slower(), Log::default());
    tree.restore(&bytes, &mut log, StartAgain).unwrap();
    assert_eq!(restored(&tree.snapshot(&mut log).unwrap(), slower()), "!9+2");
    assert_eq!((tree.tick(&mut log), log.take()), (Running, "!9+2".into()));
}

struct Robot {
    arm: Log,
    tool: Option<Log>,
}

fn robot(seconds: u64) -> Robot {
    Robot { arm: at(seconds), tool: Some(at(seconds)) }
}

fn resting() -> impl Tree<Log> {
    logging!(cooldown(10s) { always_success })
}

/// The second of the new clock from which it succeeds, if it had cooled for four.
fn ready_at<T: Tree<Robot>>(build: impl Fn() -> T, how: Restored) -> Result<u64, SnapshotError> {
    let (mut old, mut new) = (build(), build());
    old.tick(&mut robot(100));
    new.restore(&old.snapshot(&mut robot(104))?, &mut robot(0), how)?;
    Ok((2..99).find(|&second| new.tick(&mut robot(second)) == Success).unwrap())
}

#[test]
fn a_cooldown_on_a_parts_own_clock_is_right_or_refused() {
    let field = || tree! { context = Robot; subtree(resting(), context = |r| &mut r.arm) };
    assert_eq!([CarryOn, StartAgain].map(|how| ready_at(field, how)), [Ok(6), Ok(6)]);

    let retrying = || logging!(reactive_fallback { subtree(resting()), always_running });
    let running = || tree! { context = Robot; subtree(retrying(), context = |r| r.tool.as_mut().unwrap()) };
    let (mut old, mut new) = (running(), running());
    assert_eq!([100, 101].map(|second| old.tick(&mut robot(second))), [Success, Running]);
    new.restore(&old.snapshot(&mut robot(104)).unwrap(), &mut robot(0), StartAgain).unwrap();
    assert_eq!([5, 6].map(|second| new.tick(&mut robot(second))), [Running, Success]);

    let idle = || tree! { context = Robot; subtree(resting(), context = |r| r.tool.as_mut().unwrap()) };
    assert!(ready_at(idle, StartAgain).unwrap_err().to_string().contains("`clock = inherited`"));
    let (mut old, mut new) = (idle(), idle());
    old.tick(&mut robot(100));
    assert!(!new.migrate(&old.snapshot(&mut robot(104)).unwrap(), &mut robot(0), StartAgain).unwrap().is_exact());
    assert_eq!([2, 11, 12].map(|second| new.tick(&mut robot(second))), [Failure, Failure, Success]);
}
