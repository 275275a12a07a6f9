//! Counts allocations, on this thread alone, in building, ticking and halting.

use std::hint::black_box;
use std::time::Duration;

use bt_core::describe::Describe;
use bt_core::observe::{Monitor, Ring};
use bt_core::prelude::*;
use bt_core::{Children, Control, Restored, Runner};

#[derive(Default)]
struct Dice {
    state: u32,
    now: Duration,
    halts: u32,
}

impl Dice {
    fn roll(&mut self) -> Status {
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.now += Duration::from_millis(1);
        [Status::Success, Status::Failure, Status::Running, Status::Running][(self.state >> 30) as usize]
    }
}

impl Clock for Dice {
    fn now(&self) -> Duration {
        self.now
    }
}

struct First;

impl Control<Dice> for First {
    fn tick(&mut self, children: &mut impl Children<Dice>) -> Status {
        children.tick(0)
    }
}

struct Throw;

impl Action<Dice> for Throw {
    fn tick(&mut self, dice: &mut Dice) -> Status {
        dice.roll()
    }

    fn halt(&mut self, _: &mut Dice) {}
}

tree! {
    struct Roll;
    context = Dice;
    action(|dice| dice.roll(), halt = |dice| dice.halts += 1)
}

fn every_node() -> impl Tree<Dice> {
    let roll = Roll::new;
    tree! {
        context = Dice;
        parallel_all {
            sequence { subtree(roll()), fallback { subtree(roll(), context = |dice| dice), always_success }, sleep(3ms) },
            reactive_fallback { reactive_sequence { condition(|dice| dice.state.is_multiple_of(2)), subtree(roll()) }, always_failure },
            resuming_sequence { yielding_sequence { subtree(roll()) }, yielding_fallback { subtree(roll()), effect(|_| ()) } },
            parallel(success = 1) { always_running, if_then_else { subtree(roll()), subtree(roll()) } },
            while_do_else { hysteresis(|dice| dice.state % 9, on = 2, off = 6), try_catch { subtree(roll()), subtree(roll()) } },
            pipeline_sequence { rate(100hz) { subtree(roll()) }, recovery(retries = 2) { subtree(roll()), subtree(roll()) } },
            round_robin { invert { subtree(roll()) }, force_success { subtree(roll()) }, force_failure { subtree(roll()) } },
            priority { condition(|dice| dice.state.is_multiple_of(3)) => repeat(2) { subtree(roll()) }, _ => retry(|_| 2) { subtree(roll()) } },
            switch(|dice| dice.state % 2) { 0 => run_once { subtree(roll()) }, _ => timeout(9ms) { subtree(roll()) } },
            control(First) { delay(2ms) { cooldown(5ms) { finally(|dice| dice.halts += 1) { subtree(roll()) } } } },
            decorator(First) { keep_running_until_failure { subtree(roll()) } },
            resumable { for_each(lap: usize = |_, index| (index < 3).then_some(index)) { subtree(roll()) } },
            with(seen: u32 = |dice| dice.state) { repeat_while(|dice| dice.state % 5 != *seen % 5) { action(make = |_| Throw) } },
            utility { |dice| f32::from(dice.state.is_multiple_of(2)) => subtree(roll()), |_| 0.5 => reset_after { subtree(roll()) } },
            restart_on(|dice| dice.state >> 31) { priority(fall_through = true) { always_success => subtree(roll()), _ => subtree(roll()) } },
            random(|dice| dice.state) { 2 => subtree(roll()), 1 => always_success },
        }
    }
}

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

fn drive(mut tick: impl FnMut(bool)) {
    (1..=2000).for_each(|step| tick(step % 17 == 0));
}

#[test]
fn the_counter_counts() {
    assert_eq!(allocations(|| drop(black_box(Box::new(1)))), 1);
}

#[test]
fn building_ticking_halting_and_describing_allocate_nothing() {
    let count = allocations(|| {
        let mut runner = Runner::new(every_node(), Dice::default());
        drive(|halts| if halts { runner.halt() } else { _ = runner.tick() });
        runner.reset();
        assert!(runner.context().halts > 100);
        assert_eq!(runner.tree().nodes().count(), runner.tree().node_count());
    });
    assert_eq!(count, 0);
}

#[test]
fn a_snapshot_into_a_buffer_and_a_restore_allocate_nothing() {
    let (mut tree, mut dice, mut buffer) = (every_node(), Dice::default(), [0; 4096]);
    let mut move_to_a_new_tree = |starts_again| {
        tree.tick(&mut dice);
        let bytes = tree.snapshot_into(&mut dice, &mut buffer).unwrap();
        tree = every_node();
        tree.restore(bytes, &mut dice, if starts_again { Restored::StartAgain } else { Restored::CarryOn }).unwrap();
    };
    assert_eq!(allocations(|| drive(&mut move_to_a_new_tree)), 0);
}

#[test]
fn the_ring_and_the_monitor_allocate_nothing_while_they_listen() {
    let tree = every_node();
    let observers = (Ring::<64>::new(), Monitor::new(&tree));
    let mut runner = Runner::with_observer(tree, Dice::default(), observers);
    assert_eq!(allocations(|| drive(|halts| if halts { runner.halt() } else { _ = runner.tick() })), 0);
    assert!(runner.observer().1.failure_path().count() > 1);
}

#[test]
fn a_future_allocates_at_its_first_start_only() {
    let build = || {
        tree! {
            context = Dice;
            future(|dice| { let waits = dice.roll().is_running(); async move { if waits { std::future::pending().await } } },
                halt = |dice| dice.halts += 1)
        }
    };
    assert_eq!(allocations(|| drop(build())), 0);
    let mut runner = Runner::new(build(), Dice::default());
    assert_eq!(allocations(|| _ = runner.tick()), 1);
    assert_eq!(allocations(|| drive(|halts| if halts { runner.halt() } else { _ = runner.tick() })), 0);
    assert!(runner.context().halts > 50);
}

#[test]
fn a_named_trees_parameter_is_not_cloned_for_a_macro() {
    tree! { struct Greet(word: String); context = String; condition(|heard| matches!(heard, heard if *heard == word)) }
    let (mut tree, mut heard) = (Greet::new("hi".into()), String::from("hi"));
    assert_eq!(allocations(|| assert!(tree.tick(&mut heard).is_success())), 0);
}
