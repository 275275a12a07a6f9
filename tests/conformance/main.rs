//! Replays each recorded trace, plainly and with an observer. See `README.md` for the notation.

use std::time::Duration;

use bt_core::observe::{Monitor, Observer};
use bt_core::testing::assert_same_log;
use bt_core::tree;
use bt_tests::{Act, Ask, BoxedTree, Command, World};

include!(concat!(env!("OUT_DIR"), "/conformance.rs"));

fn replay(mut tree: BoxedTree, lines: &[&str], observed: bool) -> Vec<String> {
    let answers: String = lines.join(" ").split(' ').filter_map(|word| Some(word.split_once('=')?.1)).collect();
    let mut world = World::answering(&answers);
    let mut monitor = Monitor::new(&tree);
    let run = |line: &&str| {
        let (head, _) = line.split_once(':').unwrap();
        let millis = head.strip_prefix("tick ").map(|millis| millis.parse().unwrap());
        world.now = millis.map_or(world.now, Duration::from_millis);
        let command = if millis.is_some() { Command::Tick(0) } else { Command::Halt };
        let status = command.run(&mut tree, &mut world, observed.then_some(&mut monitor as &mut dyn Observer));
        let result = status.map(|status| format!("-> {status:.1}")).unwrap_or_default();
        format!("{head}: {} {result}", world.take_log()).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    lines.iter().map(run).collect()
}

fn check(traces: &str, trees: Vec<fn() -> BoxedTree>, expected_cases: usize) {
    let cases: Vec<&str> = traces.split("case ").skip(1).collect();
    assert_eq!((cases.len(), trees.len()), (expected_cases, expected_cases));
    for (case, build) in cases.into_iter().zip(trees) {
        println!("case {}", case.lines().take(2).collect::<Vec<_>>().join("\n"));
        let lines: Vec<&str> = case.lines().skip(2).filter(|line| !line.is_empty()).collect();
        assert!(!lines.is_empty());
        assert_same_log(replay(build(), &lines, false), &lines);
        assert_same_log(replay(build(), &lines, true), &lines);
    }
}

#[test]
fn basics() {
    check(include_str!("traces/basics.txt"), basics_trees(), 7);
}

#[test]
fn core() {
    check(include_str!("traces/core.txt"), core_trees(), 40);
}

#[test]
fn full() {
    check(include_str!("traces/full.txt"), full_trees(), 121);
}

#[test]
fn nav2() {
    check(include_str!("traces/nav2.txt"), nav2_trees(), 3);
}

#[test]
fn pitfalls() {
    check(include_str!("traces/pitfalls.txt"), pitfalls_trees(), 11);
}
