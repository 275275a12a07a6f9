//! Which nodes a snapshot finds again in an edited tree, and what a migration does with the rest.

use std::time::Duration;

use bt_core::Restored::{CarryOn, StartAgain};
use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_core::snapshot::Change;
use bt_core::{DynTree, Runner, SnapshotError};
use serde::{Deserialize, Serialize};

/// The calls so far, and the time.
#[derive(Default)]
pub struct Log(pub String, pub Duration);

impl Log {
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.0)
    }
}

impl Clock for Log {
    fn now(&self) -> Duration {
        self.1
    }
}

/// One in capitals runs for ever, and any other succeeds at once.
#[derive(Serialize, Deserialize)]
pub struct Do<const NAME: char>;

impl<const NAME: char> Action<Log> for Do<NAME> {
    fn start(&mut self, log: &mut Log) {
        log.0.extend(NAME.is_uppercase().then_some('+'));
    }

    fn tick(&mut self, log: &mut Log) -> Status {
        log.0.push(NAME);
        if NAME.is_uppercase() { Running } else { Success }
    }

    fn halt(&mut self, log: &mut Log) {
        log.0.extend(['!', NAME]);
    }
}

macro_rules! logging {
    ($($tree:tt)+) => { tree! { context = Log; #[allow(all)] $($tree)+ } };
}
pub(crate) use logging;

pub fn after(ticks: usize, mut tree: impl Tree<Log>) -> Vec<u8> {
    let mut log = Log::default();
    (0..ticks).for_each(|_| _ = tree.tick(&mut log));
    tree.snapshot(&mut log).unwrap()
}

/// The calls of the next tick, or the error without its line.
#[track_caller]
pub fn restored(bytes: &[u8], mut tree: impl Tree<Log>) -> String {
    let mut log = Log::default();
    match tree.restore(bytes, &mut log, CarryOn) {
        Ok(()) => _ = tree.tick(&mut log),
        Err(SnapshotError::Changed(mismatch)) => return without_lines(&mismatch.to_string()),
        Err(error) => return format!("{error:?}"),
    }
    log.take()
}

/// The report, the calls of the migration, and those of the next tick.
#[track_caller]
pub fn migrated(bytes: &[u8], mut tree: impl Tree<Log>) -> [String; 3] {
    let mut log = Log::default();
    let (report, ends) = (tree.migrate(bytes, &mut log, CarryOn).unwrap().to_string(), log.take());
    tree.tick(&mut log);
    [without_lines(&report), ends, log.take()]
}

fn without_lines(text: &str) -> String {
    let mut parts = text.split("(line ");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| text + part.split_once(") ").unwrap().1)
}

fn errand() -> Vec<u8> {
    after(1, logging!(sequence { action(Do::<'a'>), action(Do::<'b'>), action(Do::<'D'>), action(Do::<'e'>) }))
}

#[test]
fn later_steps_and_labels_may_differ() {
    let later =
        logging!(sequence { action(Do::<'a'>), action(Do::<'b'>), action(Do::<'D'>), sleep(1s), action(Do::<'f'>) });
    assert_eq!(restored(&errand(), later), "D");
    let labelled =
        logging!("errand": sequence { "first": action(Do::<'a'>), action(Do::<'b'>), "drive": action(Do::<'D'>) });
    assert_eq!(restored(&errand(), labelled), "D");
}

#[test]
fn a_change_to_the_live_part_is_refused_and_named() {
    let reordered =
        logging!(sequence { action(Do::<'a'>), action(Do::<'b'>), "open": action(Do::<'e'>), action(Do::<'D'>) });
    assert_eq!(restored(&errand(), reordered), "`sequence` has `open` in another place among its steps");
    let inserted =
        logging!(sequence { action(Do::<'a'>), "new": action(Do::<'n'>), action(Do::<'b'>), action(Do::<'D'>) });
    assert_eq!(restored(&errand(), inserted), "`sequence` has a new step, `new`, before the place that it had reached");
    let removed = logging!(sequence { action(Do::<'a'>), action(Do::<'D'>) });
    assert_eq!(restored(&errand(), removed), "`sequence` no longer has a step that it had passed");
    let retyped = logging!(sequence { action(Do::<'a'>), action(Do::<'b'>), action(Do::<'L'>), action(Do::<'e'>) });
    assert_eq!(restored(&errand(), retyped), "`sequence` no longer has the child in which `Do::<'D'>` was running");
    let other = logging!(fallback { action(Do::<'a'>), action(Do::<'b'>), action(Do::<'D'>) });
    assert_eq!(restored(&errand(), other), "`fallback` stands where another node was running");
}

#[test]
fn a_new_step_within_a_passed_one_is_not_skipped() {
    fn first<A: Action<Log>>(step: A) -> impl Tree<Log> {
        logging!(sequence { action(step), action(Do::<'b'>) })
    }

    let bytes = after(1, logging!(sequence { "set up": subtree(first(Do::<'a'>)), action(Do::<'D'>) }));
    let longer = logging!(sequence { action(Do::<'a'>), action(Do::<'n'>), action(Do::<'b'>) });
    let refusal = "`sequence` had passed `set up`, which now has other nodes in it";
    assert_eq!(restored(&bytes, logging!(sequence { "set up": subtree(longer), action(Do::<'D'>) })), refusal);
    assert_eq!(
        restored(&bytes, logging!(sequence { "set up": subtree(first(Do::<'n'>)), action(Do::<'D'>) })),
        refusal
    );

    let bytes = after(1, logging!(run_once { sequence { action(Do::<'a'>) } }));
    assert_eq!(migrated(&bytes, logging!(run_once { sequence { action(Do::<'a'>), action(Do::<'n'>) } }))[2], "an");
}

#[test]
fn arms_and_guards_are_found_in_any_order() {
    let bytes =
        after(1, logging!(switch(|_| 1) { 0 => action(Do::<'A'>), 1 => action(Do::<'A'>), _ => always_failure }));
    assert_eq!(
        restored(
            &bytes,
            logging!(switch(|_| 1) { 1 => action(Do::<'A'>), 2 | 0 => action(Do::<'A'>), _ => always_failure })
        ),
        "A"
    );

    let bytes =
        after(1, logging!(priority { always_failure => action(Do::<'A'>), always_success => action(Do::<'A'>) }));
    let guarded = logging!(priority { condition(|_| false) => action(Do::<'A'>), always_success => action(Do::<'A'>), _ => sleep(1s) });
    assert_eq!(restored(&bytes, guarded), "A");

    let bytes = after(1, logging!(reactive_sequence { action(Do::<'a'>), action(Do::<'D'>) }));
    assert_eq!(
        restored(&bytes, logging!(reactive_sequence { action(Do::<'g'>), action(Do::<'a'>), action(Do::<'D'>) })),
        "gaD"
    );

    let bytes = after(1, logging!(parallel { action(Do::<'A'>), action(Do::<'b'>), action(Do::<'C'>) }));
    assert_eq!(restored(&bytes, logging!(parallel { action(Do::<'b'>), action(Do::<'C'>), action(Do::<'A'>) })), "CA");
}

#[test]
fn an_edited_branch_is_known_by_what_was_running_in_it() {
    let bytes = after(
        1,
        logging!(reactive_fallback { sequence { always_failure, action(Do::<'A'>) }, sequence { action(Do::<'b'>), action(Do::<'B'>) } }),
    );
    let both_edited = logging!(reactive_fallback {
        sequence { always_failure, action(Do::<'N'>) },
        sequence { always_failure, action(Do::<'A'>), action(Do::<'n'>) },
        sequence { action(Do::<'b'>), action(Do::<'B'>), action(Do::<'n'>) },
    });
    assert_eq!(restored(&bytes, both_edited), "B");
}

#[test]
fn an_edited_closure_is_the_same_node_only_among_siblings_that_match() {
    let bytes = after(
        1,
        logging!(sequence { effect(|l| l.0.push('a')), action(|l| { l.0.push('1'); Running }, halt = |_| ()) }),
    );
    let edited =
        logging!(sequence { effect(|l| l.0.push('a')), action(|l| { l.0.push('2'); Running }, halt = |_| ()) });
    assert_eq!(restored(&bytes, edited), "2");
    let respaced = logging!(sequence {
        effect(|l| /* as before */ l.0.push(
            'a',
        ),),
        action(|l| { l.0.push('1'); Running }, halt = |_| (),),
        always_success,
    });
    assert_eq!(restored(&bytes, respaced), "1");
    let both = logging!(sequence { effect(|l| l.0.push('b')), action(|l| { l.0.push('2'); Running }, halt = |_| ()) });
    assert_eq!(restored(&bytes, both), "`sequence` no longer has a step that it had passed");
}

#[test]
fn functions_and_subtrees_arguments_tell_nodes_apart() {
    fn stow(log: &mut Log) {
        log.0.push('s');
    }

    fn open(log: &mut Log) {
        log.0.push('o');
    }

    fn leg(_: char) -> impl Tree<Log> {
        logging!(action(Do::<'D'>))
    }

    let bytes = after(1, logging!(sequence { effect(stow), always_running }));
    assert!(
        restored(&bytes, logging!(sequence { effect(open), always_running })).contains("a step that it had passed")
    );
    let bytes = after(1, logging!(sequence { subtree(leg('a')), subtree(leg('b')) }));
    assert!(restored(&bytes, logging!(sequence { subtree(leg('b')), subtree(leg('a')) })).contains("another place"));
}

#[test]
fn a_label_keeps_a_node_whose_type_is_renamed() {
    let bytes = after(1, logging!(sequence { "drive": action(Do::<'D'>), always_success }));
    assert_eq!(restored(&bytes, logging!(sequence { "drive": action(Do::<'V'>), always_success })), "V");
}

#[test]
fn a_migration_starts_over_the_lowest_node_and_keeps_all_above() {
    let bytes = after(
        3,
        logging!(for_each(job: char = |_, index| "xyz".chars().nth(index)) {
            sequence { effect(|l| l.0.push(*job)), switch(|_| *job) { 'z' => sequence { action(Do::<'D'>) }, _ => always_success } }
        }),
    );
    let new = logging!(for_each(job: char = |_, _| None) {
        sequence { effect(|l| l.0.push(*job)), switch(|_| *job) { 'z' => "leg": sequence { effect(|l| l.0.push(*job)), action(Do::<'D'>) }, _ => always_success } }
    });
    let [report, ends, tick] = migrated(&bytes, new);
    assert!(report.starts_with("started over: `leg` has a new step") && report.lines().count() == 1, "{report}");
    assert_eq!([ends, tick], ["!D", "z+D"]);
}

#[test]
fn an_action_that_has_moved_is_halted_once_with_its_variable() {
    let bytes = after(
        1,
        logging!(with(goal: char = |_| 'g') { finally(|l| l.0.push('~')) { action(|_| Running, halt = |l| l.0.push(*goal)) } }),
    );
    let wrapped = logging!(retry(2) { with(goal: char = |_| 'h') { finally(|l| l.0.push('~')) { action(|_| Running, halt = |l| l.0.push(*goal)) } } });
    assert_eq!(
        migrated(&bytes, wrapped),
        ["started over: `retry` stands where another node was running\ndropped: the value of `goal`", "g~", ""]
    );
}

#[test]
fn an_end_that_cannot_be_given_is_reported() {
    assert_eq!(
        migrated(&errand(), logging!(sequence { action(Do::<'a'>), action(Do::<'L'>) }))[0].lines().last(),
        Some("not ended: `Do::<'D'>` was running, and this tree cannot halt it")
    );

    let bytes = after(
        1,
        logging!(with(goal: char = |_| 'g') { "go": action(|_| Running, halt = |l| l.0 += &goal.to_string()) }),
    );
    let retyped =
        logging!(with(goal: bool = |_| true) { "go": action(|_| Running, halt = |l| l.0 += &goal.to_string()) });
    let [report, ends, _] = migrated(&bytes, retyped);
    assert!(
        report.contains("cannot read the saved `goal`") && report.contains("not ended: `go`") && ends.is_empty(),
        "{report}"
    );
}

#[test]
fn the_same_code_in_another_subtree_is_not_halted_in_its_place() {
    type Arms = [Log; 2];
    let arm = || logging!(action(Do::<'D'>));
    let mut old = tree! { context = Arms; parallel { subtree(arm(), context = |arms| &mut arms[0]), subtree(arm(), context = |arms| &mut arms[1]) } };
    let mut new = tree! { context = Arms; invert { subtree(arm(), context = |arms| &mut arms[1]) } };
    old.tick(&mut Arms::default());
    let mut arms = Arms::default();
    let migration = new.migrate(&old.snapshot(&mut arms).unwrap(), &mut arms, StartAgain).unwrap();
    assert_eq!(migration.changes().filter(|change| matches!(change, Change::NotEnded(_))).count(), 1);
    assert_eq!(arms.map(|log| log.0), ["", "!D"]);
}

#[test]
fn a_branch_that_starts_over_keeps_the_memory_of_its_idle_parts() {
    let bytes = after(
        2,
        logging!(reactive_fallback { cooldown(5s) { sequence { action(Do::<'c'>), sleep(0s) } }, action(Do::<'D'>) }),
    );
    let new = || logging!(reactive_fallback { cooldown(5s) { sequence { action(Do::<'c'>), sleep(0s) } }, action(Do::<'e'>) });
    assert_eq!(migrated(&bytes, new())[2], "e");
    let (mut tree, mut log) = (new(), Log::default());
    _ = tree.migrate(&bytes, &mut log, CarryOn).unwrap();
    log.1 = Duration::from_secs(5);
    assert_eq!((tree.tick(&mut log), log.take()), (Success, "c".into()));
}

#[test]
fn memory_that_has_moved_is_refused_and_memory_that_is_gone_is_not() {
    let bytes = after(2, logging!(fallback { "rest": cooldown(5s) { action(Do::<'c'>) }, action(Do::<'e'>) }));
    let moved =
        || logging!(fallback { sequence { always_success, cooldown(5s) { action(Do::<'c'>) } }, action(Do::<'e'>) });
    assert_eq!(restored(&bytes, moved()), "`rest` had something to remember, and is no longer where it was");
    assert_eq!(migrated(&bytes, moved())[0], "forgotten: the memory of `rest`");
    assert_eq!(restored(&bytes, logging!(fallback { always_failure, action(Do::<'e'>) })), "e");
}

#[test]
fn a_suspended_job_is_live() {
    let (mut old, mut log) =
        (logging!(invert { "job": resumable { with(_job: u8 = |_| 7) { action(Do::<'D'>) } } }), Log::default());
    old.tick(&mut log);
    old.halt(&mut log);
    let bytes = old.snapshot(&mut log).unwrap();
    assert_eq!(
        restored(&bytes, logging!(invert { always_success })),
        "`job` held a suspended run, and is no longer where it was"
    );

    let mut new = logging!(invert { "job": resumable { action(Do::<'D'>) } });
    let migration = new.migrate(&bytes, &mut log, CarryOn).unwrap();
    let jobs = migration
        .changes()
        .filter_map(|change| if let Change::Dropped(value) = change { value.read(&bytes) } else { None });
    assert_eq!((jobs.collect::<Vec<u8>>(), log.take()), (vec![7], "+D!D".into()));
}

#[test]
fn a_node_that_can_no_longer_run_is_started() {
    let boxed = |tree: Box<dyn DynTree<Log>>| logging!(timeout(1s) { subtree(tree) });
    let bytes = after(1, boxed(Box::new(logging!(invert { action(Do::<'D'>) }))));
    let (mut tree, mut log) = (boxed(Box::new(logging!(invert { effect(|l| l.0.push('e')) }))), Log::default());
    assert!(!tree.migrate(&bytes, &mut log, StartAgain).unwrap().is_exact());
    assert_eq!((tree.tick(&mut log), log.take()), (Failure, "e".into()));
}

#[test]
fn a_loop_whose_child_can_no_longer_run_repeats_only_its_round() {
    let bytes = after(
        3,
        logging!(for_each(job: char = |_, index| "xyz".chars().nth(index)) {
            switch(|_| *job) { 'z' => action(Do::<'D'>), _ => always_success }
        }),
    );
    let [report, ends, tick] = migrated(
        &bytes,
        logging!(for_each(job: char = |_, index| "xyz".chars().nth(index)) { effect(|l| l.0.push(*job)) }),
    );
    assert!(
        report.contains("its present round") && report.contains("`job`") && report.contains("not ended"),
        "{report}"
    );
    assert_eq!([ends, tick], ["", "z"]);
}

#[test]
fn a_runner_migrates_a_boxed_tree() {
    let new: Box<dyn DynTree<Log>> = Box::new(logging!(sequence { action(Do::<'n'>), action(Do::<'D'>) }));
    let mut runner = Runner::new(new, Log::default());
    assert!(!runner.migrate(&errand(), StartAgain).unwrap().is_exact());
    runner.tick();
    assert_eq!(runner.context().0, "!Dn+D");
    assert_eq!(runner.migrate(&errand(), StartAgain), Err(SnapshotError::Running));
}

#[test]
fn a_mission_of_six_nodes_takes_less_than_256_bytes() {
    let mut deep = logging!("deliver": for_each(station: u32 = |_, _| Some(100_000)) {
        "try": retry(3) { "in time": timeout(30s) { "leg": sequence { "stow": action(Do::<'a'>), "drive": action(make = |_| Do::<'D'>) } } }
    });
    let wide = logging!(parallel { action(Do::<'A'>), action(Do::<'B'>), action(Do::<'C'>), action(Do::<'D'>), action(Do::<'E'>) });
    let mut log = Log::default();
    deep.tick(&mut log);
    log.1 = Duration::from_millis(12_345);
    assert!(deep.snapshot(&mut log).unwrap().len() < 256 && after(1, wide).len() < 256);
}

#[test]
fn idle_branches_add_only_their_heads() {
    let small = after(1, logging!(fallback { action(Do::<'D'>), sequence { action(Do::<'a'>) } }));
    let large = after(
        1,
        logging!(fallback { action(Do::<'D'>), sequence { retry(2) { action(Do::<'a'>) }, cooldown(1s) { sleep(1s) } } }),
    );
    assert_eq!(small.len(), large.len());
}
