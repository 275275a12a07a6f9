use std::time::Duration;

use bt_core::describe::{Describe, NodeId, NodeInfo};
use bt_core::observe::{Monitor, NodeState};
use bt_core::prelude::*;
use bt_core::testing::assert_same_log;
use bt_tests::{Act, Ask, World};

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
    let tick = std::panic::AssertUnwindSafe(|| tree.tick_observed(&mut world, &mut monitor));
    assert!(std::panic::catch_unwind(tick).is_err());
    assert_eq!(names(monitor.running()), ["priority", "fetch", "grasp", "close"]);
    tree.halt_observed(&mut world, &mut monitor);
    assert!(names(monitor.running()).is_empty());
    assert!(
        tree.nodes().all(|node| !node.name().starts_with("fetch") || monitor.state(node.id()) == NodeState::Halted)
    );
}

#[test]
fn events_from_a_larger_tree_do_no_harm() {
    let mut monitor = Monitor::new(&tree! { invert { always_success } });
    patrol().tick_observed(&mut World::answering("FFSF"), &mut monitor);
    assert_eq!(monitor.counts(NodeId::ROOT).ticks, 1);
}
