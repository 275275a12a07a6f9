//! A node with more than 64 children keeps them in two halves.

use bt_core::Restored::CarryOn;
use bt_core::prelude::*;
use bt_tests::{Act, World};

/// The keyword over the action 0, 64 nodes that succeed, and the given ones.
macro_rules! wide {
    ($keyword:ident { $($last:tt)+ }) => { wide!(@ $keyword [always_success,] [2 4 8 16 32 64] $($last)+) };
    (@ $keyword:ident [$($filler:tt)+] [$_count:tt $($more:tt)*] $($last:tt)+) => {
        wide!(@ $keyword [$($filler)+ $($filler)+] [$($more)*] $($last)+)
    };
    (@ $keyword:ident [$($filler:tt)+] [] $($last:tt)+) => {
        tree! { context = World; $keyword { action(Act(0)), $($filler)+ $($last)+ } }
    };
}

fn side_by_side() -> impl Tree<World> {
    wide!(parallel { action(Act(1)), sequence { action(Act(2)), action(Act(3)) }, run_once { action(Act(4)) } })
}

fn log_of_tick(tree: &mut impl Tree<World>, answers: &str) -> String {
    let mut world = World::answering(answers);
    tree.tick(&mut world);
    world.take_log()
}

fn log_of_halt(tree: &mut impl Tree<World>) -> String {
    let mut world = World::answering("");
    tree.halt(&mut world);
    world.take_log()
}

#[test]
fn both_halves_are_halted_and_reset() {
    let mut tree = side_by_side();
    log_of_tick(&mut tree, "RSSRS");
    assert_eq!(log_of_tick(&mut tree, "RR"), "a0=R a3=R");
    assert_eq!(log_of_halt(&mut tree), "!a0 !a3");
    assert_eq!(log_of_tick(&mut tree, "SSR"), "+a0 a0=S +a1 a1=S +a2 a2=R");
    tree.reset(&mut World::answering(""));
    assert_eq!(log_of_tick(&mut tree, "SSRR"), "+a0 a0=S +a1 a1=S +a2 a2=R +a4 a4=R");
}

#[test]
fn both_halves_are_suspended() {
    let mut tree = tree! { resumable { subtree(side_by_side()) } };
    log_of_tick(&mut tree, "RSSRS");
    assert_eq!(log_of_halt(&mut tree), "!a0 !a3");
    assert_eq!(log_of_tick(&mut tree, "RR"), "+a0 a0=R +a3 a3=R");
}

#[test]
fn both_halves_are_saved_also_beneath_a_context_closure() {
    let build = || tree! { context = World; subtree(side_by_side(), context = |world| world) };
    let moved = |tree: &mut _| {
        let (mut fresh, mut world) = (build(), World::answering(""));
        fresh.restore(&Tree::snapshot(tree, &mut world).unwrap(), &mut world, CarryOn).unwrap();
        *tree = fresh;
    };
    let mut tree = build();
    log_of_tick(&mut tree, "RSSRS");
    moved(&mut tree);
    assert_eq!(log_of_tick(&mut tree, "RR"), "a0=R a3=R");
    moved(&mut tree);
    assert_eq!(log_of_halt(&mut tree), "!a0 !a3");
    moved(&mut tree);
    assert_eq!(log_of_tick(&mut tree, "SSR"), "+a0 a0=S +a1 a1=S +a2 a2=R");
}

#[test]
fn a_step_in_the_second_half_is_restored_unless_a_new_one_stands_before_it() {
    let (mut tree, mut world) = (wide!(sequence { action(Act(1)) }), World::answering("SRR"));
    tree.tick(&mut world);
    let bytes = tree.snapshot(&mut world).unwrap();
    let mut longer = wide!(sequence { action(Act(1)), always_running });
    longer.restore(&bytes, &mut world, CarryOn).unwrap();
    assert_eq!(log_of_tick(&mut longer, "R"), "a1=R");
    let error = wide!(sequence { "check": always_success, action(Act(1)) }).restore(&bytes, &mut world, CarryOn);
    assert!(error.unwrap_err().to_string().contains("has a new step"));
}

#[test]
fn a_halt_that_panics_in_the_second_half_leaves_the_others_owed() {
    let (mut tree, mut world) = (side_by_side(), World::answering("SRRS"));
    tree.tick(&mut world);
    world.panics_at = vec![world.take_calls().len()];
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| tree.halt(&mut world))).is_err());
    assert_eq!(log_of_halt(&mut tree), "!a2");
}
