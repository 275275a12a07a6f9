//! What keeps its place beneath a `finally`, through a suspension or a restart.

use std::time::Duration;

use bt_core::Restored::{CarryOn, StartAgain};
use bt_core::prelude::*;
use bt_tests::{Act, Ask, World};

use crate::assert_both_forms;

#[derive(Clone, Default)]
struct Heater {
    seconds: u64,
    relay: bool,
    heated: u64,
    jobs: Vec<usize>,
}

impl Clock for Heater {
    fn now(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }
}

/// Its last argument builds the tree anew.
type Interruption<T> = fn(&mut T, &mut Heater, fn() -> T);

/// Ticks once a second until the tree finishes, with an interruption of a minute after every nine.
fn interrupted<T: Tree<Heater>>(build: fn() -> T, interrupt: Interruption<T>) -> Heater {
    let (mut tree, mut heater) = (build(), Heater::default());
    for second in 1..900 {
        if !tree.tick(&mut heater).is_running() {
            break;
        }
        (heater.seconds, heater.heated) = (heater.seconds + 1, heater.heated + u64::from(heater.relay));
        if second % 9 == 0 {
            interrupt(&mut tree, &mut heater, build);
            heater.seconds += 60;
        }
    }
    assert!(!heater.relay);
    heater
}

fn in_each_way<T: Tree<Heater>>(build: fn() -> T) -> [Heater; 4] {
    fn reload<T: Tree<Heater>>(tree: &mut T, heater: &mut Heater, build: fn() -> T, how: bt_core::Restored) {
        let bytes = tree.snapshot(heater).unwrap();
        *tree = build();
        tree.restore(&bytes, heater, how).unwrap();
    }
    let ways: [Interruption<T>; 4] = [
        |tree, heater, _| tree.halt(heater),
        |tree, heater, build| reload(tree, heater, build, StartAgain),
        |tree, heater, build| {
            tree.halt(heater);
            reload(tree, heater, build, StartAgain);
        },
        |tree, heater, build| {
            tree.halt(heater);
            reload(tree, heater, build, CarryOn);
        },
    ];
    ways.map(|interrupt| interrupted(build, interrupt))
}

#[test]
fn a_timeout_above_the_steps_is_not_refilled() {
    let build = || {
        tree! {
            context = Heater;
            resumable { finally(|h| h.relay = false) { timeout(10s) { sequence { effect(|h| h.relay = true), always_running } } } }
        }
    };
    assert_eq!(in_each_way(build).map(|heater| heater.heated), [10; 4]);
}

#[test]
fn nor_is_one_in_a_subtree_or_with_a_resumable_of_its_own() {
    fn heat() -> impl Tree<Heater> {
        tree! { context = Heater; timeout(10s) { sequence { effect(|h| h.relay = true), always_running } } }
    }
    let in_subtrees = || {
        tree! {
            context = Heater;
            resumable { finally(|h| h.relay = false) { subtree(Box::leak(Box::new(heat())), context = |h| h) } }
        }
    };
    assert_eq!(in_each_way(in_subtrees).map(|heater| heater.heated), [10; 4]);
    let among_steps = || {
        tree! {
            context = Heater;
            resumable { finally(|h| h.relay = false) { sequence { effect(|h| h.relay = true), resumable { timeout(10s) { always_running } } } } }
        }
    };
    assert_eq!(in_each_way(among_steps).map(|heater| heater.heated), [10; 4]);
}

#[test]
fn a_loop_goes_on_at_its_item_whose_steps_start_over() {
    let build = || {
        tree! {
            context = Heater;
            resumable {
                finally(|h| h.relay = false) {
                    for_each(job: usize = |_, index| (index < 3).then_some(index)) {
                        sequence { effect(|h| h.relay = true), sleep(4s), effect(|h| h.jobs.push(*job)) }
                    }
                }
            }
        }
    };
    assert_eq!(in_each_way(build).map(|heater| (heater.jobs, heater.heated)), [(); 4].map(|()| (vec![0, 1, 2], 13)));
}

#[test]
fn counts_variables_and_guards_lie_above_the_steps() {
    assert_both_forms!(
        [resumable {
            finally(|w| w.clean_up(9)) {
                with(_seen: bool = |w| w.ask(0)) { reactive_sequence { condition(Ask(1)), retry(2) { sequence { action(Act(2)), action(Act(3)) } } } }
            }
        }],
        [
            "tick 0: c0=S c1=S +a2 a2=F -> R",
            "tick 0: c1=S +a2 a2=S +a3 a3=R -> R",
            "halt: !a3 ~f9",
            "tick 0: c1=S +a2 a2=F ~f9 -> F",
        ],
    );
}

#[test]
fn a_finished_child_of_a_parallel_and_a_latched_guard_may_be_the_set_up_too() {
    assert_both_forms!(
        [resumable { finally(|w| w.clean_up(9)) { parallel { action(Act(0)), action(Act(1)) } } }],
        ["tick 0: +a0 a0=S +a1 a1=R -> R", "halt: !a1 ~f9", "tick 0: +a0 a0=S +a1 a1=S ~f9 -> S"],
    );
    assert_both_forms!(
        [resumable { finally(|w| w.clean_up(9)) { priority { #[latch] condition(Ask(0)) => action(Act(1)) } } }],
        ["tick 0: c0=S +a1 a1=R -> R", "halt: !a1 ~f9", "tick 0: c0=S +a1 a1=S ~f9 -> S"],
    );
}

#[test]
fn a_timeout_that_has_run_out_starts_nothing_and_still_cleans_up() {
    let mut tree =
        tree! { context = World; resumable { finally(|w| w.clean_up(9)) { timeout(1s) { action(Act(0)) } } } };
    let mut world = World::answering("R");
    tree.tick(&mut world);
    world.now = Duration::from_secs(1);
    tree.halt(&mut world);
    assert_eq!((tree.tick(&mut world), world.take_log()), (Status::Failure, "+a0 a0=R !a0 ~f9 ~f9".into()));
}
