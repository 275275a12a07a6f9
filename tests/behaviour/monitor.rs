use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use bt_core::describe::{Describe, NodeId, NodeInfo};
use bt_core::observe::{Monitor, NodeState};
use bt_core::prelude::*;
use bt_core::testing::assert_same_log;
use bt_core::{Children, Control};
use bt_tests::{Act, Ask, BoxedTree, World};

use crate::Catch;

/// The monitor after one tick a second for each list of answers.
fn after(mut tree: impl Tree<World>, ticks: &[&str]) -> Monitor {
    let mut monitor = Monitor::new(&tree);
    for (second, answers) in (0..).zip(ticks) {
        let mut world = World::answering(answers);
        world.now = Duration::from_secs(second);
        tree.tick_observed(&mut world, &mut monitor);
    }
    monitor
}

fn names(nodes: impl Iterator<Item = NodeInfo>) -> Vec<&'static str> {
    nodes.map(|node| node.name()).collect()
}

fn preemptions(monitor: &Monitor) -> Vec<String> {
    monitor.preemptions().map(|preemption| preemption.to_string()).collect()
}

fn patrol() -> impl Tree<World> {
    tree! {
        context = World;
        priority {
            "blocked": condition(Ask(0)) => "avoid": action(Act(1)),
            "low": condition(Ask(2)) => "dock": action(Act(3)),
            _ => "fetch": sequence { "go": action(Act(4)), "grasp": timeout(1s) { "close": action(Act(5)) } },
        }
    }
}

#[test]
fn it_knows_the_running_branch() {
    assert_eq!(names(after(patrol(), &["FFSR"]).running()), ["priority", "fetch", "grasp", "close"]);
    assert!(names(after(patrol(), &["FFSR", "SS"]).running()).is_empty());
}

#[test]
fn a_preemption_names_the_top_of_the_branch_and_its_cause() {
    assert_eq!(preemptions(&after(patrol(), &["FFSR", "FSR"])), ["fetch was halted by low"]);
    assert_eq!(preemptions(&after(patrol(), &["SR", "FSR"])), ["avoid was halted by blocked"]);
    assert_eq!(preemptions(&after(patrol(), &["FSR", "SR"])), ["dock was halted by blocked"]);
    assert_eq!(preemptions(&after(patrol(), &["FSR", "FFR"])), ["dock was halted by low"]);
    assert_eq!(preemptions(&after(patrol(), &["FFSR", "FF"])), ["close was halted by grasp"]);
    assert!(preemptions(&after(patrol(), &["FFR", "SR", "SR"])).is_empty());

    let nested = tree! {
        context = World;
        priority { "outer": invert { condition(Ask(0)) } => "first": action(Act(1)), "later": condition(Ask(2)) => "second": action(Act(3)) }
    };
    assert_eq!(preemptions(&after(nested, &["FR", "SSR"])), ["first was halted by outer"]);

    let race =
        tree! { context = World; reactive_fallback { "a": action(Act(0)), "b": action(Act(1)), "c": action(Act(2)) } };
    assert_eq!(preemptions(&after(race, &["FFR", "FR"])), ["c was halted by b"]);
}

#[test]
fn a_halt_of_the_tree_is_the_callers() {
    let (mut tree, mut world) = (patrol(), World::answering("SR"));
    let mut monitor = Monitor::new(&tree);
    tree.tick_observed(&mut world, &mut monitor);
    tree.halt_observed(&mut world, &mut monitor);
    assert_eq!(preemptions(&monitor), ["priority was halted by the caller"]);
    assert_eq!(monitor.state(NodeId::ROOT), NodeState::Halted);
}

#[test]
fn the_failure_path_leads_to_the_cause_and_outlasts_the_next_tick() {
    assert!(names(after(patrol(), &["FFSS"]).failure_path()).is_empty());
    assert_eq!(names(after(patrol(), &["FFF", "SR"]).failure_path()), ["priority", "fetch", "go"]);
    assert_eq!(names(after(patrol(), &["FFSF", "FFSR", "FF"]).failure_path()), ["priority", "fetch", "grasp"]);
}

#[test]
fn the_cause_may_be_a_success_or_lie_in_an_earlier_tick() {
    let inverted = tree! { context = World; invert { fallback { "no": condition(Ask(0)), "yes": condition(Ask(1)) } } };
    assert_eq!(names(after(inverted, &["FS"]).failure_path()), ["invert", "fallback", "yes"]);
    let caught = || tree! { context = World; try_catch { "step": action(Act(0)), "cleanup": action(Act(1)) } };
    assert_eq!(names(after(caught(), &["FR", "F"]).failure_path()), ["try_catch", "step"]);
    let both = tree! { context = World; parallel_all { "early": action(Act(0)), "late": action(Act(1)) } };
    assert_eq!(names(after(both, &["FR", "S"]).failure_path()), ["parallel_all", "early"]);
}

#[test]
fn an_absorbed_failure_has_a_cause_too() {
    let tree =
        tree! { context = World; force_success { sequence { "first": action(Act(0)), "second": action(Act(1)) } } };
    let sequence = tree.children(NodeId::ROOT).next().unwrap().id();
    assert_eq!(names(after(tree, &["SF"]).cause_of(sequence)), ["sequence", "second"]);
}

#[test]
fn counts_and_the_printout_show_a_guard_that_oscillates() {
    let tree = tree! { context = World; reactive_fallback { condition(Ask(0)), action(Act(1)), always_success } };
    let guard = tree.children(NodeId::ROOT).next().unwrap().id();
    let monitor = after(tree, &["FR", "S", "FR", "FR", "S"]);
    let counts = monitor.counts(guard);
    assert_eq!((counts.ticks, counts.successes, counts.failures, counts.halts), (5, 2, 3, 0));
    let expected = [
        "state    ticks  halts  node",
        "Success      5      0  reactive_fallback",
        "Success      5      0    condition(Ask(0))",
        "Halted       3      2    action(Act(1))",
        "Idle         0      0    always_success",
    ];
    assert_same_log(monitor.to_string().lines(), expected);
}

#[test]
fn it_recovers_with_the_tree_after_a_panic() {
    let (mut tree, mut world) = (patrol(), World::answering("FFSSR"));
    let mut monitor = Monitor::new(&tree);
    world.panics_at = vec![4];
    let tick = AssertUnwindSafe(|| tree.tick_observed(&mut world, &mut monitor));
    assert!(catch_unwind(tick).is_err());
    assert_eq!(names(monitor.running()), ["priority", "fetch", "grasp", "close"]);
    tree.halt_observed(&mut world, &mut monitor);
    assert!(names(monitor.running()).is_empty());
    assert!(
        tree.nodes().all(|node| !node.name().starts_with("fetch") || monitor.state(node.id()) == NodeState::Halted)
    );
}

#[test]
fn another_trees_calls_are_ignored_and_the_monitor_says_so() {
    let (mut own, mut other) =
        (tree! { invert { "own": always_success } }, tree! { invert { "other": always_success } });
    let mut monitor = Monitor::new(&own);
    own.tick_observed(&mut (), &mut monitor);
    other.tick_observed(&mut (), &mut monitor);
    patrol().tick_observed(&mut World::answering("FFSF"), &mut (&mut monitor, ()));
    assert_eq!((monitor.foreign_calls(), monitor.counts(NodeId::ROOT).ticks), (2, 1));
    assert_eq!((monitor.failure_path().count(), monitor.state(NodeId::ROOT)), (0, NodeState::Idle));
    assert!(monitor.to_string().starts_with("ignored 2 calls of another tree"));

    own.tick_observed(&mut (), &mut monitor);
    assert_eq!(names(monitor.failure_path()), ["invert", "own"]);
}

#[test]
fn trees_that_differ_only_in_a_boxed_subtree_are_told_apart() {
    let around = |inner: BoxedTree| tree! { context = World; subtree(inner) };
    let mut monitor = Monitor::new(&around(Box::new(tree! { always_success })));
    around(Box::new(tree! { always_success })).tick_observed(&mut World::default(), &mut monitor);
    assert_eq!(monitor.foreign_calls(), 0);
    around(Box::new(tree! { always_failure })).tick_observed(&mut World::default(), &mut monitor);
    assert_eq!(monitor.foreign_calls(), 1);
}

#[test]
fn a_node_that_fails_anyway_is_no_cause_while_there_is_a_real_one() {
    let path = |monitor: Monitor| names(monitor.failure_path()).join(" ");
    let forced =
        || tree! { context = World; fallback { "dock": action(Act(0)), force_failure { "beep": action(Act(1)) } } };
    assert_eq!([path(after(forced(), &["FS"])), path(after(forced(), &["FR", "F"]))], ["fallback dock"; 2]);

    let remedied = || {
        tree! {
            context = World;
            recovery(retries = 3) {
                "dock": action(Act(0)),
                round_robin(wrap_around = false) { "clear": action(Act(1)), "spin": action(Act(2)) },
            }
        }
    };
    assert_eq!([path(after(remedied(), &["FSFS"])), path(after(remedied(), &["FFS"]))], ["recovery dock"; 2]);
    assert_eq!(path(after(remedied(), &["FFF"])), "recovery round_robin spin");

    let nested =
        tree! { context = World; fallback { "dock": action(Act(0)), sequence { action(Act(1)), always_failure } } };
    assert_eq!(path(after(nested, &["FS"])), "fallback dock");
}

#[test]
fn with_no_real_cause_it_is_blamed_and_not_a_guard_or_a_success() {
    let tree = || {
        tree! {
            context = World;
            priority {
                condition(Ask(0)) => always_running,
                _ => fallback { "first": force_failure { "dock": action(Act(1)) }, "second": force_failure { action(Act(2)) } },
            }
        }
    };
    assert_eq!(names(after(tree(), &["FFS"]).failure_path()), ["priority", "fallback", "first", "dock"]);
    assert_eq!(names(after(tree(), &["FSS"]).failure_path()), ["priority", "fallback", "second"]);
}

#[test]
fn the_leaves_that_failed_in_the_run_come_in_order_and_once_each() {
    let tree = || tree! { context = World; retry(2) { sequence { "open": action(Act(0)), "enter": action(Act(1)) } } };
    assert_eq!(names(after(tree(), &["SF", "F"]).failed_leaves()), ["enter", "open"]);
    assert_eq!(names(after(tree(), &["SF", "F", "F"]).failed_leaves()), ["enter", "open"]);
    assert_eq!(names(after(tree(), &["SF", "F", "F", "F"]).failed_leaves()), ["open"]);
    assert!(names(after(tree(), &["F", "SS"]).failed_leaves()).is_empty());
}

/// Ticks its child at time zero, and fails in any later tick.
struct Impatient;

impl Control<World> for Impatient {
    fn tick(&mut self, child: &mut impl Children<World>) -> Status {
        if !child.context().now.is_zero() {
            return Status::Failure;
        }
        child.tick(0);
        Status::Running
    }
}

#[test]
fn a_custom_node_that_fails_on_its_own_account_is_the_cause() {
    for answer in ["S", "R"] {
        let tree = tree! { context = World; decorator(Impatient) { action(Act(0)) } };
        assert_eq!(names(after(tree, &[answer, ""]).failure_path()), ["decorator"]);
    }
}

#[test]
fn a_panic_that_a_control_catches_leaves_nothing_running() {
    let mut tree =
        tree! { context = World; control(Catch) { "calm": action(Act(0)), "wild": sequence { action(Act(1)) } } };
    let (mut monitor, mut world) = (Monitor::new(&tree), World::answering("RR"));
    world.panics_at = vec![3];
    assert_eq!(tree.tick_observed(&mut world, &mut monitor), Status::Failure);
    assert_eq!(world.take_log(), "+a0 a0=R +a1 a1=R !a0 !a1");
    assert!(names(monitor.running()).is_empty());
    assert_eq!(preemptions(&monitor), ["calm was halted by control", "wild was halted by control"]);
    assert_eq!(tree.nodes().map(|node| monitor.counts(node.id()).halts).collect::<Vec<_>>(), [0, 1, 1, 1]);
    assert_eq!(names(monitor.failure_path()), ["control"]);
}

#[test]
fn a_halt_after_a_panic_is_the_callers() {
    fn check(mut tree: impl Tree<World>, halted: &str) {
        let (mut monitor, mut world) = (Monitor::new(&tree), World::default());
        world.panics_at = vec![0];
        assert!(catch_unwind(AssertUnwindSafe(|| tree.tick_observed(&mut world, &mut monitor))).is_err());
        tree.halt_observed(&mut world, &mut monitor);
        assert_eq!(preemptions(&monitor), [format!("{halted} was halted by the caller")]);
        assert!(tree.nodes().all(|node| monitor.counts(node.id()).halts == 1));
    }
    check(tree! { context = World; invert { action(Act(0)) } }, "invert");
    check(tree! { context = World; "alone": action(Act(0)) }, "alone");
}
