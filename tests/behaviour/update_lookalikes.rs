//! A node that only looks like a saved one does not get its run.

use std::time::Duration;

use bt_core::Restored::CarryOn;
use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::updates::{Do, Log, after, logging, migrated, restored};

/// As `Do`, but all are of one type.
#[derive(Serialize, Deserialize)]
struct Go(char);

impl Action<Log> for Go {
    fn tick(&mut self, log: &mut Log) -> Status {
        log.0.push(self.0);
        match self.0 {
            'f' => Failure,
            'A'..='Z' => Running,
            _ => Success,
        }
    }

    fn halt(&mut self, log: &mut Log) {
        log.0.extend(['!', self.0]);
    }
}

#[test]
fn another_label_on_other_code_is_another_node() {
    let bytes = after(1, logging!(sequence { "stow": effect(|l| l.0.push('s')), action(Do::<'D'>) }));
    assert_eq!(
        migrated(&bytes, logging!(sequence { "brake": effect(|l| l.0.push('b')), action(Do::<'D'>) }))[2],
        "b+D"
    );
    assert_eq!(restored(&bytes, logging!(sequence { "fold": effect(|l| l.0.push('s')), action(Do::<'D'>) })), "D");

    let bytes = after(1, logging!("pick": sequence { action(Go('p')), action(Go('L')) }));
    assert_eq!(migrated(&bytes, logging!("inspect": sequence { action(Go('i')), action(Go('P')) }))[2], "iP");
    assert_eq!(
        restored(&bytes, logging!("fetch": sequence { action(Go('p')), action(Go('L')), action(Go('n')) })),
        "!LL"
    );
}

#[test]
fn a_new_sibling_does_not_take_the_run_of_one_that_has_moved_or_gone() {
    let bytes = after(1, logging!(sequence { action(Go('S')) }));
    assert_eq!(
        migrated(&bytes, logging!(sequence { action(Go('G')), retry(2) { action(Go('S')) } }))[1..],
        ["!S", "G"]
    );

    let bytes = after(1, logging!(sequence { action(Go('a')), action(Go('B')), action(Go('c')) }));
    let [report, ends, _] = migrated(&bytes, logging!(sequence { action(Go('a')), action(Go('c')), action(Go('D')) }));
    assert!(report.contains("not ended: `Go('B')`") && ends.is_empty(), "{report}");
}

#[test]
fn an_outer_node_of_the_same_keyword_is_not_taken_for_the_inner() {
    let inner = || logging!(finally(|l| l.0.push('i')) { always_running });
    let both = || logging!(finally(|l| l.0.push('o')) { finally(|l| l.0.push('i')) { always_running } });
    let [report, ends, _] = migrated(&after(1, both()), inner());
    assert!(report.contains("not ended") && ends == "i", "{report} {ends}");
    assert_eq!(migrated(&after(1, inner()), both())[1], "i");

    let bytes = after(2, logging!(repeat(4) { action(Do::<'l'>) }));
    assert!(restored(&bytes, logging!(repeat(2) { repeat(4) { action(Do::<'l'>) } })).contains("another node"));
}

#[test]
fn an_arm_that_has_failed_is_known_by_its_branch() {
    let bytes =
        after(1, logging!(priority(fall_through = true) { always_success => action(Go('f')), _ => action(Do::<'B'>) }));
    let inserted = logging!(priority(fall_through = true) { always_success => action(Do::<'n'>), always_success => action(Go('f')), _ => action(Do::<'B'>) });
    assert_eq!(restored(&bytes, inserted), "!Bn");
    let appended = logging!(priority(fall_through = true) { always_success => action(Go('f')), always_failure => action(Do::<'n'>), _ => action(Do::<'B'>) });
    assert_eq!(restored(&bytes, appended), "B");
    let replaced =
        logging!(priority(fall_through = true) { always_success => action(Do::<'n'>), _ => action(Do::<'B'>) });
    assert_eq!(restored(&bytes, replaced), "!Bn");
}

#[test]
fn a_new_latched_guard_is_asked() {
    let bytes = after(1, logging!(priority { always_failure => always_success, _ => action(Do::<'A'>) }));
    let latched =
        logging!(priority { always_failure => always_success, #[latch] condition(|_| false) => action(Do::<'A'>) });
    assert_eq!(migrated(&bytes, latched)[1..], ["!A", ""]);
}

#[test]
fn a_hysteresis_in_the_other_direction_starts_false() {
    let bytes = after(1, logging!(hysteresis(|_| 10, on_below = 20, off_above = 80)));
    let (mut tree, mut log) = (logging!(hysteresis(|_| 50, on_above = 90, off_below = 40)), Log::default());
    tree.restore(&bytes, &mut log, CarryOn).unwrap();
    assert_eq!(tree.tick(&mut log), Failure);
}

#[test]
fn an_action_that_is_to_be_made_again_is_so_after_another_snapshot() {
    let new = || logging!(action(make = |_| Go('N')));
    let (mut tree, mut log) = (new(), Log::default());
    tree.restore(&after(1, logging!(action(make = |_| Go('O')))), &mut log, CarryOn).unwrap();
    assert_eq!(restored(&tree.snapshot(&mut log).unwrap(), new()), "!ON");
}

#[test]
fn a_cooldown_that_is_cooling_reads_its_edited_closure() {
    let bytes = after(1, logging!(cooldown(|_| Duration::from_secs(9)) { action(Do::<'c'>) }));
    let (mut tree, mut log) = (logging!(cooldown(|_| Duration::from_secs(3)) { action(Do::<'c'>) }), Log::default());
    tree.restore(&bytes, &mut log, CarryOn).unwrap();
    let answers = [2, 3].map(|second| tree.tick(&mut Log(String::new(), Duration::from_secs(second))));
    assert_eq!(answers, [Failure, Success]);
}
