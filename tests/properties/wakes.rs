//! What nodes tell a caller who schedules ticks.

use std::cell::RefCell;
use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{self, Poll, Waker};
use std::time::Duration;

use bt_core::DynTree;
use bt_core::observe::Event;
use bt_core::prelude::*;
use bt_core::protocol::{Caller, Entry, Linked, Pickup, Wake};
use bt_tests::{World, seeded};
use proptest::prelude::*;

use crate::{choices, subjects};

struct Scheduler {
    wakes: RefCell<Vec<Wake>>,
    events: RefCell<Vec<Event>>,
    waker: Waker,
}

impl Caller for Scheduler {
    fn hear(&self, event: Event) {
        self.events.borrow_mut().push(event);
    }

    fn wake(&self, when: Wake) {
        self.wakes.borrow_mut().push(when);
    }

    fn waker(&self) -> &Waker {
        &self.waker
    }

    fn as_dyn(&self) -> &dyn Caller {
        self
    }
}

fn tick<C>(tree: &mut impl Tree<C>, context: &mut C, waker: &Waker) -> (Vec<Wake>, Vec<Event>) {
    let scheduler = Scheduler { wakes: RefCell::default(), events: RefCell::default(), waker: waker.clone() };
    tree.__tick::<false, _>(Entry::Start, Pickup::None, context, Linked::at_root(&scheduler));
    (scheduler.wakes.take(), scheduler.events.take())
}

fn wakes(mut tree: impl Tree<Duration>, millis: &[u64]) -> Vec<Vec<Wake>> {
    millis.iter().map(|&now| tick(&mut tree, &mut Duration::from_millis(now), Waker::noop()).0).collect()
}

fn after(millis: u64) -> Wake {
    Wake::After(Duration::from_millis(millis))
}

#[test]
fn a_timer_asks_for_the_time_that_it_has_left() {
    let expected = [vec![after(5000), after(2200)], vec![after(4300), after(1500)], vec![after(2800)]];
    assert_eq!(wakes(tree! { timeout(5s) { sleep(2.2s) } }, &[900, 1600, 3100]), expected);
    assert_eq!(wakes(tree! { cooldown(1s) { always_success } }, &[0, 400]), [vec![], vec![after(600)]]);
    assert_eq!(wakes(tree! { timeout(0s) { always_running } }, &[0]), [[Wake::Now]]);
}

#[test]
fn a_future_gets_the_callers_waker_through_any_subtree() {
    struct Count(AtomicU32);
    impl task::Wake for Count {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }
    let wake_once = |context: &mut task::Context<'_>| {
        context.waker().wake_by_ref();
        Poll::<()>::Pending
    };
    let boxed: Box<dyn DynTree<u8>> =
        Box::new(tree! { context = u8; future(move |_| poll_fn(wake_once), halt = |_| ()) });
    let count = Arc::new(Count(AtomicU32::new(0)));
    tick(&mut tree! { context = (u8,); subtree(boxed, context = |r| &mut r.0) }, &mut (0,), &count.clone().into());
    assert_eq!(count.0.load(Ordering::Relaxed), 1);
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// Whoever waits on a running child leaves the asking to that child. Users' code asks for nothing yet.
    #[test]
    fn a_built_in_node_that_runs_on_its_own_account_asks_for_a_tick(subject in subjects(), choices in choices()) {
        use bt_core::describe::Describe;
        use bt_syntax::keywords::{self, Rule};

        let (mut tree, mut world) = (subject.build(), World::new(choices));
        for _ in 0..6 {
            world.now += Duration::from_millis(50);
            let (wakes, events) = tick(&mut tree, &mut world, Waker::noop());
            let running: Vec<_> = events.iter().filter(|event| matches!(event, Event::Result(_, Status::Running))).collect();
            let waits_alone = |event: &&&Event| {
                let rule = keywords::find(tree.node(event.node()).unwrap().kind()).unwrap().rule;
                !matches!(rule, Rule::Work | Rule::Opaque | Rule::AlwaysRunning)
                    && tree.children(event.node()).all(|child| running.iter().all(|event| event.node() != child.id()))
            };
            prop_assert!(wakes.len() >= running.iter().filter(waits_alone).count());
        }
    }
}
