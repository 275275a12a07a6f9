use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use bt_core::observe::{Event, Monitor, Observer, Ring, Tracing};
use bt_core::prelude::*;
use bt_core::testing::{assert_same_log, event_log};
use bt_tests::{Act, Ask, World};

fn guarded() -> impl Tree<World> {
    let drive = tree! { context = World; "drive": action(Act(1)) };
    tree! { context = World; "top": reactive_sequence { "ok\n": condition(Ask(0)), "part": subtree(drive, context = |w| w) } }
}

fn listen(observer: &mut impl Observer) {
    let (mut tree, mut world) = (guarded(), World::answering("SRF"));
    tree.tick_observed(&mut world, observer);
    tree.tick_observed(&mut world, observer);
}

#[test]
fn events_come_in_order_with_halts_outermost_first() {
    let mut events = Vec::new();
    listen(&mut events);
    let expected = [
        "tick top",
        "tick ok\n",
        "ok\n: Success",
        "tick part",
        "tick drive",
        "drive: Running",
        "part: Running",
        "top: Running",
        "tick top",
        "tick ok\n",
        "ok\n: Failure",
        "halt part",
        "halt drive",
        "top: Failure",
    ];
    assert_same_log(event_log(&guarded(), events), expected);
}

#[test]
fn a_ring_keeps_the_last_events() {
    let mut all = (Vec::new(), (Box::new(Ring::<4>::new()), (Some(Ring::<99>::default()), Ring::<0>::new())));
    listen(&mut all);
    let (events, (small, (large, empty))) = all;
    assert_eq!((small.iter().collect::<Vec<_>>(), small.dropped()), (events[10..].to_vec(), 10));
    assert_eq!(large.map(|large| (large.iter().collect(), large.dropped())), Some((events, 0)));
    assert_eq!((empty.iter().count(), empty.dropped()), (0, 14));
    assert_eq!(size_of::<Option<Event>>(), 8);
}

#[derive(Clone, Default)]
struct Captured(Arc<Mutex<Vec<u8>>>);

impl io::Write for Captured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn traced(work: impl FnOnce()) -> Vec<String> {
    let captured = Captured::default();
    let writer = captured.clone();
    let subscriber = tracing_subscriber::fmt()
        .without_time()
        .with_max_level(tracing::Level::DEBUG)
        .with_writer(move || writer.clone());
    tracing::subscriber::with_default(subscriber.finish(), work);
    String::from_utf8(captured.0.lock().unwrap().clone()).unwrap().lines().map(|line| line.trim().to_owned()).collect()
}

#[test]
fn tracing_nests_spans_and_leaves_them_after_a_panic() {
    let lines = traced(|| listen(&mut Tracing::new(&guarded())));
    let top = r#"tick{node="top" kind="reactive_sequence" id=0}"#;
    let guard = r#"node="ok\n" kind="condition" id=1"#;
    assert_eq!(lines.len(), 8);
    assert_eq!(lines[4], format!("DEBUG {top}:tick{{{guard}}}: bt_core: result {guard} status=Failure"));
    assert_eq!(lines[6], format!(r#"INFO {top}: bt_core: halt node="drive" kind="action" id=3"#));

    let lines = traced(|| {
        let (mut tree, mut world, mut observer) = (guarded(), World::default(), Tracing::new(&guarded()));
        world.panics_at = vec![0, 1];
        for _ in 0..2 {
            let tick = std::panic::AssertUnwindSafe(|| tree.tick_observed(&mut world, &mut observer));
            assert!(std::panic::catch_unwind(tick).is_err());
        }
        let _kept_alive = tracing::Span::current();
        drop(observer);
        tracing::info!(target: "user", "outside");
    });
    assert_eq!(
        lines,
        [r#"WARN bt_core: halting after a panic node="top" kind="reactive_sequence" id=0"#, "INFO user: outside"]
    );
}

#[test]
fn tracing_leaves_a_span_as_soon_as_a_panic_does() {
    let lines = traced(|| {
        let (mut tree, mut world, mut observer) = (guarded(), World::default(), Tracing::new(&guarded()));
        world.panics_at = vec![1];
        let tick = std::panic::AssertUnwindSafe(|| tree.tick_observed(&mut world, &mut Some(&mut observer)));
        assert!(std::panic::catch_unwind(tick).is_err());
        tracing::info!(target: "user", "outside");
    });
    assert_eq!(lines.last().unwrap(), "INFO user: outside");

    let lines = traced(|| {
        let (mut tree, mut world) =
            (tree! { context = World; control(crate::Catch) { action(Act(0)) } }, World::default());
        world.panics_at = vec![0];
        let mut observer = Tracing::new(&tree);
        tree.tick_observed(&mut world, &mut observer);
    });
    assert_eq!(lines[0], r#"INFO tick{node="control" kind="control" id=0}: user: panicked=true"#);
}

#[test]
fn tracing_warns_once_of_another_tree_and_names_no_node() {
    let lines = traced(|| listen(&mut Tracing::new(&tree! { invert { always_success } })));
    assert_eq!(lines, ["WARN bt_core: ignoring a tree that this observer was not made for"]);
}

/// As a user would write it.
struct Wrapper<O>(O);

impl<O: Observer> Observer for Wrapper<O> {
    fn event(&mut self, event: Event) {
        self.0.event(event);
    }
}

#[test]
fn a_monitor_behind_a_wrapper_knows_its_tree_and_hears_of_panics() {
    let (mut own, mut other) =
        (tree! { parallel { action(Act(0)), action(Act(1)) } }, tree! { invert { always_success } });
    let (mut both, mut world) = ((Monitor::new(&own), Wrapper(Monitor::new(&own))), World::answering("RR"));
    other.tick_observed(&mut world, &mut both);
    assert_eq!((both.1.0.foreign_calls(), both.1.0.failure_path().count()), (1, 0));

    world.panics_at = vec![4];
    own.tick_observed(&mut world, &mut both);
    assert!(catch_unwind(AssertUnwindSafe(|| own.tick_observed(&mut world, &mut both))).is_err());
    assert_eq!((both.1.0.running().count(), both.1.0.to_string()), (3, both.0.to_string()));
}

#[test]
fn an_observer_that_panics_at_every_event_does_not_abort_the_process() {
    struct Poisoned(bool);

    impl Observer for Poisoned {
        fn event(&mut self, event: Event) {
            self.0 |= matches!(event, Event::Result(..));
            if self.0 {
                std::panic::resume_unwind(Box::new(()));
            }
        }
    }

    let (mut tree, mut world) = (tree! { action(Act(0)) }, World::answering("R"));
    assert!(catch_unwind(AssertUnwindSafe(|| tree.tick_observed(&mut world, &mut Poisoned(false)))).is_err());
    tree.halt(&mut world);
    assert_eq!(world.take_log(), "+a0 a0=R !a0");
}
