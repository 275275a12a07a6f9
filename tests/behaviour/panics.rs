//! Worked cases of promise 5. `properties/` tries them on random trees.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::prelude::*;
use bt_tests::{Act, World};

fn three() -> impl Tree<World> {
    tree! { context = World; finally(|w| w.clean_up(3)) { parallel { action(Act(0)), action(Act(1)), action(Act(2)) } } }
}

fn world(panics_at: &[usize]) -> World {
    let mut world = World::answering(&"R".repeat(9));
    world.panics_at = panics_at.to_vec();
    world
}

fn panics<T>(call: impl FnOnce() -> T) -> bool {
    catch_unwind(AssertUnwindSafe(call)).is_err()
}

#[test]
fn a_halt_reaches_the_action_that_panicked_in_start() {
    let (mut tree, mut world) = (three(), world(&[2]));
    assert!(panics(|| tree.tick(&mut world)));
    tree.halt(&mut world);
    tree.halt(&mut world);
    assert_eq!(world.take_log(), "+a0 a0=R +a1 !a0 !a1 ~f3");
}

#[test]
fn a_halt_that_panics_counts_as_done() {
    let (mut tree, mut world) = (three(), world(&[7]));
    tree.tick(&mut world);
    world.take_calls();
    assert!(panics(|| tree.halt(&mut world)));
    assert_eq!(world.take_log(), "!a0 !a1");
    tree.halt(&mut world);
    assert_eq!(world.take_log(), "!a2 ~f3");
}

#[test]
fn a_tick_after_a_panic_halts_first() {
    let (mut tree, mut world) = (three(), world(&[1]));
    assert!(panics(|| tree.tick(&mut world)));
    tree.tick(&mut world);
    assert_eq!(world.take_log(), "+a0 a0=R !a0 ~f3 +a0 a0=R +a1 a1=R +a2 a2=R");
}
