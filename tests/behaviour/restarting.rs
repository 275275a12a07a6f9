//! After `StartAgain`, what was running is owed its end.

use bt_core::Restored::StartAgain;
use bt_core::observe::Monitor;
use bt_core::prelude::*;
use bt_core::snapshot::{Reader, Writer};
use bt_core::testing::event_log;
use bt_core::{DynTree, Runner, SnapshotError};
use bt_tests::{Act, Ask, World};

/// A fresh tree, restored from one that had a tick.
fn restarted<C, T: Tree<C>>(build: impl Fn() -> T, mut before: C, after: &mut C) -> T {
    let (mut old, mut new) = (build(), build());
    old.tick(&mut before);
    new.restore(&old.snapshot(&mut before).unwrap(), after, StartAgain).unwrap();
    new
}

fn guarded() -> impl Tree<World> {
    tree! {
        context = World;
        priority { "e-stop": condition(Ask(0)) => action(Act(1)), _ => "lock": finally(|w| w.clean_up(3)) { "drive": action(Act(2)) } }
    }
}

#[test]
fn it_gets_that_once_before_a_guard_is_asked() {
    let mut world = World::answering("SRSR");
    let mut tree = restarted(guarded, World::answering("FR"), &mut world);
    tree.tick(&mut world);
    tree.tick(&mut world);
    tree.halt(&mut world);
    assert_eq!(world.take_log(), "!a2 ~f3 c0=S +a1 a1=R c0=S a1=R !a1");
}

#[test]
fn a_halt_a_reset_and_a_dropped_runner_give_it_too() {
    type Boxed = Box<dyn DynTree<World>>;
    let ends: [fn(Boxed, &mut World); 3] = [
        |mut tree, world| tree.halt(world),
        |mut tree, world| tree.reset(world),
        |tree, world| drop(Runner::new(tree, world.clone())),
    ];
    for end in ends {
        let mut world = World::default();
        end(Box::new(restarted(guarded, World::answering("FR"), &mut world)), &mut world);
        assert_eq!(world.take_log(), "!a2 ~f3");
    }
}

#[test]
fn it_is_still_owed_after_a_second_restart_and_as_a_subtree() {
    let mut world = World::answering("SR");
    let (mut first, mut second) = (restarted(guarded, World::answering("FR"), &mut world), guarded());
    second.restore(&first.snapshot(&mut world).unwrap(), &mut world, StartAgain).unwrap();
    tree! { subtree(second) }.tick(&mut world);
    assert_eq!(world.take_log(), "!a2 ~f3 c0=S +a1 a1=R");
}

#[test]
fn observers_hear_it_as_a_halt_before_the_tick() {
    let mut world = World::answering("SR");
    let mut tree = restarted(guarded, World::answering("FR"), &mut world);
    let mut both = (Vec::new(), Monitor::new(&tree));
    tree.tick_observed(&mut world, &mut both);
    assert_eq!(event_log(&tree, both.0)[..4], ["halt priority", "halt lock", "halt drive", "tick priority"]);
    assert!(both.1.running().eq(tree.running()));
}

/// It takes the next free slot, and its halt gives that one back.
struct Reserve(usize);

impl Action<Vec<bool>> for Reserve {
    fn start(&mut self, taken: &mut Vec<bool>) {
        self.0 = taken.iter().position(|taken| !taken).unwrap();
        taken[self.0] = true;
    }

    fn tick(&mut self, _: &mut Vec<bool>) -> Status {
        Status::Running
    }

    fn halt(&mut self, taken: &mut Vec<bool>) {
        taken[self.0] = false;
    }

    fn save_progress(&self, to: &mut Writer<'_>) {
        to.value(&self.0);
    }

    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        from.value().map(|slot| self.0 = slot)
    }
}

#[test]
fn the_halt_has_the_progress_that_the_action_saved() {
    fn check<T: Tree<Vec<bool>>>(build: impl Fn() -> T) {
        let mut taken = vec![true, true];
        restarted(build, vec![true, false], &mut taken).halt(&mut taken);
        assert_eq!(taken, [true, false]);
    }
    let (plain, made) =
        (|| tree! { action(Reserve(0)) }, || tree! { context = Vec<bool>; action(make = |_| Reserve(0)) });
    check(plain);
    check(made);
    check(|| tree! { context = Vec<bool>; subtree(made(), context = |taken| taken) });
    check(
        || tree! { context = Vec<bool>; subtree(tree! { context = Vec<bool>; subtree(plain(), context = |taken| taken) }, context = |taken| taken) },
    );
}

#[test]
fn a_part_is_not_looked_for_until_something_in_it_needs_that() {
    let in_part = |part: Box<dyn DynTree<World>>| {
        tree! { context = Option<World>; reactive_sequence { condition(|w| w.is_some()), subtree(part, context = |w| w.as_mut().unwrap()) } }
    };
    let mut waiting =
        restarted(|| in_part(Box::new(tree! { context = World; sleep(1s) })), Some(World::default()), &mut None);
    assert_eq!(waiting.tick(&mut None), Status::Failure);

    let working =
        || in_part(Box::new(tree! { context = World; action(|_| Status::Running, halt = |w| w.clean_up(0)) }));
    let world = World::default();
    restarted(working, Some(World::default()), &mut None).halt(&mut Some(world.clone()));
    assert_eq!(world.take_log(), "~f0");
}
