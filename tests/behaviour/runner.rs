use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use bt_core::observe::{Event, Observer};
use bt_core::prelude::*;
use bt_core::{MonotonicClock, Runner};
use bt_tests::{Act, World};

/// Runs on a borrowed world, which is still there to read after the drop.
fn three<'a>() -> impl Tree<&'a mut World> {
    let actions = tree! { context = World; parallel { action(Act(0)), action(Act(1)), run_once { action(Act(2)) } } };
    tree! { context = &mut World; subtree(actions, context = |world| *world) }
}

const STARTED: &str = "+a0 a0=R +a1 a1=R +a2 a2=R";

fn world(answers: &str, panics_at: &[usize]) -> World {
    let mut world = World::answering(answers);
    world.panics_at = panics_at.to_vec();
    world
}

#[test]
fn a_drop_halts_and_the_observer_hears_it() {
    let (mut world, mut events) = (world("RRR", &[]), Vec::new());
    Runner::with_observer(three(), &mut world, &mut events).tick();
    assert_eq!(world.take_log(), format!("{STARTED} !a0 !a1 !a2"));
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Halt(_))).count(), 6);
}

#[test]
fn unwinding_halts_everything_though_halts_panic_too() {
    let mut world = world("RRR", &[5, 6, 7]);
    let panic = catch_unwind(AssertUnwindSafe(|| Runner::new(three(), &mut world).tick())).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&bt_tests::Call::Tick(2, Status::Running)));
    assert_eq!(world.take_log(), format!("{STARTED} !a0 !a1 !a2"));
}

#[test]
fn a_halt_that_panics_in_an_ordinary_drop_is_reported_after_the_rest() {
    let mut world = world("RRR", &[6]);
    assert!(catch_unwind(AssertUnwindSafe(|| _ = Runner::new(three(), &mut world).tick())).is_err());
    assert_eq!(world.take_log(), format!("{STARTED} !a0 !a1 !a2"));
}

#[test]
fn an_observer_that_panics_cannot_keep_the_motors_on() {
    struct Fragile;
    impl Observer for Fragile {
        fn event(&mut self, event: Event) {
            if matches!(event, Event::Halt(_) | Event::Interrupted(_)) {
                std::panic::resume_unwind(Box::new(()));
            }
        }
    }
    let mut world = world("RRR", &[]);
    assert!(catch_unwind(AssertUnwindSafe(|| _ = Runner::with_observer(three(), &mut world, Fragile).tick())).is_err());
    assert_eq!(world.take_log(), format!("{STARTED} !a0 !a1 !a2"));
}

#[test]
fn reset_halts_and_clears_kept_memory() {
    let mut world = world("RSSSSF", &[]);
    let mut runner = Runner::with_observer(three(), &mut world, Vec::new());
    runner.tick();
    runner.observer_mut().clear();
    runner.reset();
    assert_eq!(runner.observer().len(), 3);
    assert_eq!(runner.tick(), Status::Failure);
    assert_eq!(runner.context_mut().take_log(), "+a0 a0=R +a1 a1=S +a2 a2=S !a0 +a0 a0=S +a1 a1=S +a2 a2=F");
}

#[test]
fn a_stop_request_halts_at_once() {
    let mut world = world("RRRRRR", &[]);
    let mut runner = Runner::new(three(), &mut world);
    let report = runner.run_every(Duration::ZERO, |_, beat| {
        if beat.tick == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((report.status, report.ticks, report.overruns), (None, 2, 0));
    assert_eq!(runner.context().take_log(), format!("{STARTED} a0=R a1=R a2=R !a0 !a1 !a2"));
}

/// Only lower bounds on time are checked, since a busy machine may be slower by any amount.
#[test]
fn it_runs_to_the_end_no_faster_than_the_rate_and_reports_a_slow_tick() {
    let (period, began, mut overruns) = (Duration::from_millis(2), Instant::now(), Vec::new());
    let mut runner = Runner::new(tree! { repeat(6) { always_success } }, ());
    let report = runner.run_every(period, |(), beat| {
        overruns.push(beat.overrun);
        if beat.tick == 0 {
            std::thread::sleep(period * 3);
        }
        ControlFlow::Continue(())
    });
    assert_eq!((report.status, report.ticks), (Some(Status::Success), 6));
    assert!(began.elapsed() >= period * 7);
    assert!(overruns[0].is_none() && overruns[1] >= Some(period * 2));
    assert_eq!(usize::try_from(report.overruns), Ok(overruns.iter().flatten().count()));
    assert_eq!(Some(report.worst_overrun), overruns.into_iter().flatten().max());
}

#[test]
fn the_monotonic_clock_moves_by_itself() {
    let clock = MonotonicClock::default();
    std::thread::sleep(Duration::from_millis(2));
    assert!(clock.now() >= Duration::from_millis(2));
}

#[test]
fn replacing_the_tree_halts_the_old_one_first() {
    let of = |id| -> bt_tests::BoxedTree { Box::new(tree! { action(Act(id)) }) };
    let world = World::answering("RR");
    let mut runner = Runner::new(of(0), world.clone());
    runner.tick();
    assert!(!runner.replace_tree(of(1)).is_running());
    runner.tick();
    drop(runner);
    assert_eq!(world.take_log(), "+a0 a0=R !a0 +a1 a1=R !a1");
}

#[test]
fn a_panic_in_the_loops_callback_halts_the_tree_though_the_runner_lives_on() {
    let mut runner = Runner::new(tree! { action(Act(0)) }, World::answering("R"));
    let fail_second = |_: &mut World, beat: bt_core::Beat| match beat.tick {
        0 => ControlFlow::Continue(()),
        _ => std::panic::resume_unwind(Box::new(())),
    };
    assert!(catch_unwind(AssertUnwindSafe(|| runner.run_every(Duration::ZERO, fail_second))).is_err());
    assert_eq!(runner.context().take_log(), "+a0 a0=R !a0");
}
