//! What a snapshot holds, and what `restore` refuses. The properties compare whole runs.

use std::time::Duration;

use bt_core::Restored::{CarryOn, StartAgain};
use bt_core::Status::{Failure, Running, Success};
use bt_core::observe::Monitor;
use bt_core::prelude::*;
use bt_core::snapshot::Writer;
use bt_core::{Children, CloneTree, Control, Runner, SnapshotError};
use bt_tests::harm::sealed;
use bt_tests::{Act, World};
use serde::{Deserialize, Serialize};

fn after<C>(ticks: usize, mut tree: impl Tree<C>, context: &mut C) -> Vec<u8> {
    (0..ticks).for_each(|_| _ = tree.tick(context));
    tree.snapshot(context).unwrap()
}

fn steps() -> impl Tree<World> {
    tree! { sequence { action(Act(0)), action(Act(1)) } }
}

fn at_second_step() -> Vec<u8> {
    after(1, steps(), &mut World::answering("SR"))
}

#[test]
fn start_again_halts_the_running_action_and_starts_it_again() {
    let (mut tree, mut world) = (steps(), World::answering("S"));
    tree.restore(&at_second_step(), &mut world, StartAgain).unwrap();
    assert_eq!((tree.tick(&mut world), world.take_log()), (Success, "!a1 +a1 a1=S".into()));
    tree.restore(&at_second_step(), &mut world, StartAgain).unwrap();
    assert_eq!((tree.is_running(), world.take_log()), (true, String::new()));
    tree.halt(&mut world);
    tree.halt(&mut world);
    assert_eq!(world.take_log(), "!a1");
}

#[test]
fn carry_on_calls_no_start_and_owes_a_halt() {
    let (mut tree, mut world) = (steps(), World::answering("S"));
    tree.restore(&at_second_step(), &mut world, CarryOn).unwrap();
    assert_eq!((tree.tick(&mut world), world.take_log()), (Success, "a1=S".into()));
    tree.restore(&at_second_step(), &mut world, CarryOn).unwrap();
    tree.halt(&mut world);
    assert_eq!(world.take_log(), "!a1");
}

/// It has a field, and does not save it.
struct Forgetful(char);

impl Action<String> for Forgetful {
    fn start(&mut self, log: &mut String) {
        log.extend(['+', self.0]);
    }

    fn tick(&mut self, _: &mut String) -> Status {
        Running
    }

    fn halt(&mut self, log: &mut String) {
        log.extend(['!', self.0]);
    }
}

impl Control<String> for Forgetful {
    fn start(&mut self, log: &mut String) {
        log.extend(['+', self.0]);
    }

    fn tick(&mut self, children: &mut impl Children<String>) -> Status {
        children.tick(0)
    }

    fn on_halted(&mut self, log: &mut String) {
        log.extend(['!', self.0]);
    }
}

fn calls_after_carrying_on<T: Tree<String>>(build: impl Fn() -> T) -> [String; 2] {
    let bytes = after(1, build(), &mut String::new());
    [|tree: &mut T, log: &mut String| _ = tree.tick(log), T::halt].map(|call| {
        let (mut tree, mut log) = (build(), String::new());
        tree.restore(&bytes, &mut log, CarryOn).unwrap();
        call(&mut tree, &mut log);
        log
    })
}

#[test]
fn code_that_saves_no_progress_is_halted_before_it_starts_again() {
    assert_eq!(calls_after_carrying_on(|| tree! { action(Forgetful('a')) }), ["!a+a", "!a"]);
    assert_eq!(
        calls_after_carrying_on(|| tree! { context = String; action(make = |_| Forgetful('a')) }),
        ["!a+a", "!a"]
    );
    let waiting = || tree! { context = String; future(|log| { log.push('+'); std::future::pending::<()>() }, halt = |log| log.push('!')) };
    assert_eq!(calls_after_carrying_on(waiting), ["!+", "!"]);
    let custom = || tree! { decorator(Forgetful('n')) { action(Forgetful('a')) } };
    assert_eq!(calls_after_carrying_on(custom), ["!a!n+n+a", "!a!n"]);
}

#[test]
fn closures_and_finally_just_carry_on() {
    let build = || {
        tree! {
            context = String;
            finally(|log| log.push('~')) { action(|_| Running, start = |log| log.push('+'), halt = |log| log.push('!')) }
        }
    };
    assert_eq!(calls_after_carrying_on(build), ["", "!~"]);
}

#[test]
fn a_boxed_action_passes_its_progress_on() {
    let build = || tree! { action(Box::new(Act(3)) as Box<dyn Action<World>>) };
    let (mut tree, mut world) = (build(), World::answering("S"));
    tree.restore(&after(1, build(), &mut World::answering("R")), &mut world, CarryOn).unwrap();
    assert_eq!((tree.tick(&mut world), world.take_log()), (Success, "a3=S".into()));
}

fn with_one_second_left() -> Vec<u8> {
    let mut tree = tree! { timeout(10s) { always_running } };
    tree.tick(&mut Duration::from_secs(100));
    tree.snapshot(&mut Duration::from_secs(109)).unwrap()
}

#[test]
fn a_timer_has_spent_the_same_time_on_a_clock_with_another_origin() {
    for (how, last_running) in [(CarryOn, 999), (StartAgain, 1499)] {
        let mut tree = tree! { timeout(10s) { always_running } };
        tree.restore(&with_one_second_left(), &mut Duration::from_secs(0), how).unwrap();
        let answers = [500, last_running, last_running + 1].map(|millis| tree.tick(&mut Duration::from_millis(millis)));
        assert_eq!(answers, [Running, Running, Failure], "{how:?}");
    }
}

#[test]
fn a_changed_count_restores_and_one_that_is_reached_ends_its_node() {
    let bytes = after(3, tree! { context = u32; repeat(5) { effect(|n| *n += 1) } }, &mut 0);
    let rest = |count: u32| {
        let (mut tree, mut runs) = (tree! { context = u32; repeat(count) { effect(|runs| *runs += 1) } }, 0);
        tree.restore(&bytes, &mut runs, StartAgain).unwrap();
        while tree.tick(&mut runs).is_running() {}
        runs
    };
    assert_eq!([7, 4, 3, 1].map(rest), [4, 1, 0, 0]);
}

#[test]
fn a_running_tree_is_refused_and_goes_on() {
    let (mut tree, mut world) = (steps(), World::answering("RR"));
    tree.tick(&mut world);
    assert_eq!(tree.restore(&at_second_step(), &mut world, StartAgain), Err(SnapshotError::Running));
    tree.tick(&mut world);
    assert_eq!(world.take_log(), "+a0 a0=R a0=R");
}

#[test]
fn each_prefix_is_cut_short_and_a_later_format_is_named() {
    let (bytes, mut world) = (at_second_step(), World::default());
    for length in 0..bytes.len() {
        assert_eq!(steps().restore(&bytes[..length], &mut world, CarryOn), Err(SnapshotError::CutShort));
    }
    let later = sealed([b"BTSN\x03\0", &bytes[6..bytes.len() - 4]].concat());
    assert_eq!(steps().restore(&later, &mut world, CarryOn), Err(SnapshotError::NewerFormat(3)));
    assert_eq!(steps().restore(b"{\"json\": true}", &mut world, CarryOn), Err(SnapshotError::Damaged));
}

#[test]
fn a_buffer_gets_the_same_bytes_or_the_size_that_it_needs() {
    let (mut tree, mut world, expected) = (steps(), World::answering("SR"), at_second_step());
    tree.tick(&mut world);
    for size in 0..expected.len() {
        assert_eq!(
            tree.snapshot_into(&mut world, &mut vec![0; size]),
            Err(SnapshotError::BufferTooSmall(expected.len()))
        );
    }
    assert_eq!(tree.snapshot_into(&mut world, &mut vec![9; expected.len()]), Ok(&*expected));
}

#[test]
fn a_variable_that_cannot_be_stored_is_named_only_while_it_is_live() {
    struct Socket;
    let mut tree = tree! { context = (); with(_link: Socket = |()| Socket) { repeat(2) { always_success } } };
    tree.tick(&mut ());
    let error = tree.snapshot(&mut ()).unwrap_err();
    assert!(error.to_string().starts_with("`_link` cannot be stored: its type must be `Serialize"), "{error}");
    tree.tick(&mut ());
    assert!(tree.snapshot(&mut ()).is_ok());
}

#[test]
fn a_variable_whose_type_has_changed_is_an_error() {
    let bytes = {
        type Job = u8;
        after(1, tree! { context = u8; with(job: Job = |_| 1) { repeat(2) { effect(|n| *n = *job) } } }, &mut 0)
    };
    let mut tree = {
        type Job = (u8, u8);
        tree! { context = u8; with(job: Job = |_| (2, 3)) { repeat(2) { effect(|n| *n = job.1) } } }
    };
    let mut number = 0;
    assert_eq!(tree.restore(&bytes, &mut number, CarryOn), Err(SnapshotError::Unreadable("job")));
    assert_eq!((tree.tick(&mut number), number), (Running, 3));
}

#[test]
fn a_parameter_is_stored_only_if_it_is_mut() {
    tree! { struct Count(mut total: u32, step: u32); context = u32; effect(|out| { total += step; *out = total }) }
    let (mut tree, mut out) = (Count::new(0, 100), 0);
    tree.restore(&after(2, Count::new(0, 1), &mut 0), &mut out, CarryOn).unwrap();
    tree.tick(&mut out);
    assert_eq!(out, 102);
}

#[test]
fn an_action_that_was_made_is_stored_with_its_goal() {
    #[derive(Serialize, Deserialize)]
    struct Drive(u8);

    impl Action<u8> for Drive {
        fn tick(&mut self, goal: &mut u8) -> Status {
            *goal = self.0;
            Running
        }

        fn halt(&mut self, _: &mut u8) {}
    }

    let build = || tree! { context = u8; action(make = |goal| Drive(*goal)) };
    for how in [StartAgain, CarryOn] {
        let (mut tree, mut goal) = (build(), 2);
        tree.restore(&after(1, build(), &mut 1), &mut goal, how).unwrap();
        tree.tick(&mut goal);
        assert_eq!(goal, 1);
    }
}

#[test]
fn progress_that_is_not_read_whole_is_an_error() {
    struct Longer;

    impl Action<World> for Longer {
        fn tick(&mut self, _: &mut World) -> Status {
            Running
        }

        fn halt(&mut self, _: &mut World) {}

        fn save_progress(&self, to: &mut Writer<'_>) {
            to.bytes(&[0; 5]);
        }
    }

    let bytes = after(1, tree! { action(Box::new(Longer) as Box<dyn Action<World>>) }, &mut World::default());
    let outcome =
        tree! { action(Box::new(Act(0)) as Box<dyn Action<World>>) }.restore(&bytes, &mut World::default(), CarryOn);
    assert_eq!(outcome, Err(SnapshotError::Unreadable("save_progress")));
}

#[test]
fn an_idle_subtrees_context_closure_is_not_called() {
    let build = || {
        let part = tree! { cooldown(1s) { action(Act(0)) } };
        tree! { context = Option<World>; if_then_else { condition(|w| w.is_some()), subtree(part, context = |w| w.as_mut().unwrap()), always_running } }
    };
    let mut tree = build();
    tree.tick(&mut Some(World::default()));
    tree.tick(&mut None);
    assert_eq!(build().restore(&tree.snapshot(&mut None).unwrap(), &mut None, CarryOn), Ok(()));
}

#[test]
fn a_boxed_tree_is_cloned_with_its_variables_and_its_boxed_subtrees() {
    let inner: Box<dyn CloneTree<u32> + Send> = Box::new(
        tree! { context = u32; with(sum: u32 = |_| 0) { repeat(9) { effect(|out| { *sum += 1; *out = *sum }) } } },
    );
    let (mut tree, mut out): (Box<dyn CloneTree<u32>>, _) = (Box::new(tree! { subtree(inner) }), 0);
    tree.tick(&mut out);
    let mut earlier = tree.clone();
    tree.tick(&mut out);
    tree.tick(&mut out);
    earlier.tick(&mut out);
    assert_eq!(out, 2);
}

#[test]
fn a_runner_saves_and_restores_and_its_observer_follows_the_restored_run() {
    let mut saved = Runner::new(steps(), World::answering("SR"));
    saved.tick();
    let bytes = saved.snapshot().unwrap();
    assert_eq!(saved.snapshot_into(&mut [0; 99]), Ok(&*bytes));

    let world = World::answering("R");
    let mut loaded = Runner::with_observer(steps(), world.clone(), Monitor::new(&steps()));
    loaded.restore(&bytes, CarryOn).unwrap();
    loaded.tick();
    assert_eq!(loaded.observer().running().last().unwrap().name(), "action(Act(1))");
    drop(loaded);
    assert_eq!(world.take_log(), "a1=R !a1");
}
