//! Replays each recorded trace, plainly and with an observer. See `README.md` for the notation.

use bt_core::testing::assert_same_log;
use bt_core::tree;
use bt_tests::{Act, Ask, BoxedTree, World, play_trace};

include!(concat!(env!("OUT_DIR"), "/conformance.rs"));

fn check(traces: &str, trees: Vec<fn() -> BoxedTree>, expected_cases: usize) {
    let cases: Vec<&str> = traces.split("case ").skip(1).collect();
    assert_eq!((cases.len(), trees.len()), (expected_cases, expected_cases));
    for (case, build) in cases.into_iter().zip(trees) {
        println!("case {}", case.lines().take(2).collect::<Vec<_>>().join("\n"));
        let lines: Vec<&str> = case.lines().skip(2).filter(|line| !line.is_empty()).collect();
        assert!(!lines.is_empty());
        assert_same_log(play_trace(build(), &lines, false), &lines);
        assert_same_log(play_trace(build(), &lines, true), &lines);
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
