//! Edits random trees at random, and carries a run across the edit at every tick.

use std::collections::BTreeMap;
use std::time::Duration;

use bt_core::Restored::{CarryOn, StartAgain};
use bt_core::prelude::*;
use bt_core::snapshot::Change;
use bt_core::{Restored, SnapshotError};
use bt_tests::{BoxedTree, Call, Command, Lease, Referee, World};

use crate::plans::{Dice, Edit, Plan, Visits};

const SEEDS: u64 = 1500;
const TICKS: u32 = 8;

struct Update {
    old: Plan,
    new: Plan,
    edits: Vec<Edit>,
    seed: u64,
}

fn updates() -> impl Iterator<Item = Update> {
    (0..SEEDS).map(|seed| {
        let (dice, unused) = (&mut Dice(seed), &mut Plan::all_leaves());
        let old = Plan::random(dice, unused, 3);
        let (mut new, count) = (old.clone(), 1 + dice.roll(3) / 2 * 2);
        let edits = std::iter::repeat_with(|| new.edit(dice, unused)).flatten().take(count).collect();
        Update { old, new, edits, seed }
    })
}

fn time(tick: u32) -> Duration {
    Duration::from_millis(100) * tick
}

/// The status and the calls of each of these ticks.
fn story(tree: &mut BoxedTree, world: &mut World, ticks: std::ops::Range<u32>) -> Vec<(Status, Vec<Call>)> {
    let tick = |tick| {
        world.pass_to(time(tick));
        (tree.tick(world), world.take_calls())
    };
    ticks.map(tick).collect()
}

/// If a node goes on from a later child, the old tree must have passed just those children before it.
fn assert_no_step_is_skipped(old: &Visits, new: &Visits, about: &str) {
    let has_steps =
        |keyword: &str| ["sequence", "fallback", "yielding_sequence", "resuming_sequence"].contains(&keyword);
    for (keyword, steps, ticked) in new.borrow().iter().filter(|(keyword, ..)| has_steps(keyword)) {
        let first = ticked.map_or(0, |(first, _)| first);
        let has_passed_them = |(other, passed, ticked): &(&str, Vec<String>, Option<(usize, usize)>)| {
            other == keyword
                && passed.starts_with(&steps[..first])
                && ticked.is_some_and(|(_, latest)| latest + 1 >= first)
        };
        assert!(first == 0 || old.borrow().iter().any(has_passed_them), "{steps:?} went on from {first} in {about}");
    }
}

#[test]
fn a_restore_does_as_the_uninterrupted_run_or_refuses() {
    let mut counts = BTreeMap::<&str, u32>::new();
    for Update { old, new, edits, seed } in updates() {
        for ticks in 1..TICKS {
            let about = format!("{old:#} to {new:#}, seed {seed}, after tick {ticks}");
            let (before, after, mut world) = (Visits::default(), Visits::default(), World::timed(seed));
            let (mut saved, mut restored) = (old.build(&before), new.build(&after));
            let past = story(&mut saved, &mut world, 0..ticks);
            let (bytes, idle) = (saved.snapshot(&mut world).unwrap(), restored.snapshot(&mut world).unwrap());
            if let Err(error) = restored.restore(&bytes, &mut world, CarryOn) {
                assert!(matches!(error, SnapshotError::Changed(_)), "{error} for {about}");
                assert_eq!(restored.snapshot(&mut world).unwrap(), idle, "{about}");
                assert!(edits != [Edit::Relabel] || about.matches(": ").count() > 1, "{error} for {about}");
                assert!(!restored.migrate(&bytes, &mut world, CarryOn).unwrap().is_exact(), "{about}");
                *counts.entry("refused").or_default() += 1;
                continue;
            }
            assert_eq!(world.take_calls(), [], "{about}");
            let future = story(&mut restored, &mut world, ticks..2 * TICKS);
            assert_no_step_is_skipped(&before, &after, &about);

            // The new tree has a run to compare with only if it would have done the same so far. Even then, a `round_robin`
            // would give the turn to the child in that place, where a restore gives it to the child that had it. And of two
            // loops around one leaf, the calls do not show which has counted them.
            let has_new_loop = edits.iter().any(|edit| matches!(edit, Edit::Wrap | Edit::Unwrap))
                && (new.has("repeat") || new.has("retry"));
            let (mut twin, mut world) = (new.build(&Visits::default()), World::timed(seed));
            if story(&mut twin, &mut world, 0..ticks) == past && !old.has("round_robin") && !has_new_loop {
                assert_eq!(story(&mut twin, &mut world, ticks..2 * TICKS), future, "{about}");
                *counts.entry("compared").or_default() += 1;
            }
        }
    }
    assert!(counts["refused"] > 2000 && counts["compared"] > 2000, "{counts:?}");
}

fn migrate(Update { old, new, seed, .. }: &Update, ticks: u32, how: Restored, counts: &mut BTreeMap<&str, u32>) {
    let about = format!("{old:#} to {new:#}, seed {seed}, after tick {ticks}, {how:?}");
    let (before, after, mut world) = (Visits::default(), Visits::default(), World::timed(*seed));
    let (mut saved, mut migrated, mut referee) = (old.build(&before), new.build(&after), Referee::of_idle_tree());
    for tick in 0..ticks {
        world.pass_to(time(tick));
        referee.judge(Command::Tick(0), &mut saved, &mut world);
    }
    let bytes = saved.snapshot(&mut world).unwrap();
    let (migration, leases) = Lease::counting(|| migrated.migrate(&bytes, &mut world, how).unwrap());
    let (mut not_ended, mut dropped) = (Vec::new(), 0);
    for change in migration.changes() {
        let kind = match change {
            Change::NotEnded(name) => {
                not_ended
                    .extend(name.split(|digit: char| !digit.is_ascii_digit()).find_map(|id| id.parse::<u32>().ok()));
                "not ended"
            }
            Change::Dropped(value) => {
                dropped += isize::from(value.name() == "lease");
                "dropped"
            }
            _ => "other",
        };
        *counts.entry(kind).or_default() += 1;
    }
    assert!(not_ended.iter().all(|id| !new.leaves().contains(id)), "{migration} for {about}");
    assert_eq!(leases + dropped, referee.leases(), "{migration} for {about}");

    let ends = world.take_calls();
    *counts.entry("ended").or_default() += u32::from(!ends.is_empty());
    let goes_on = std::panic::AssertUnwindSafe(|| {
        referee.migrated(&ends, &not_ended);
        referee.restored(how, leases);
        for tick in ticks..2 * TICKS {
            world.pass_to(time(tick));
            referee.judge(Command::Tick(0), &mut migrated, &mut world);
        }
        referee.finish(&mut migrated, &mut world, []);
    });
    assert!(std::panic::catch_unwind(goes_on).is_ok(), "{migration} for {about}");
    assert_no_step_is_skipped(&before, &after, &about);
}

#[test]
fn a_migration_ends_each_action_once_reports_each_value_and_skips_no_step() {
    let mut counts = BTreeMap::new();
    for update in updates() {
        for ticks in 1..TICKS {
            migrate(
                &update,
                ticks,
                if (update.seed + u64::from(ticks)) % 2 == 0 { CarryOn } else { StartAgain },
                &mut counts,
            );
        }
    }
    assert!(["ended", "not ended", "dropped"].iter().all(|kind| counts[kind] > 100), "{counts:?}");
}
