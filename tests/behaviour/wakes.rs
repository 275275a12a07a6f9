//! When a tree says that it needs a tick. `examples/tokio` tests the async loop on tokio.

use std::cell::{Cell, RefCell};
use std::future::{Ready, pending, poll_fn, ready};
use std::ops::ControlFlow;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use bt_core::wake::{Next, OnWake};
use bt_core::{DynTree, MonotonicClock, Pace, Runner, prelude::*};
use bt_tests::World;

const PERIOD: Duration = Duration::from_millis(20);

/// The milliseconds that the tree would wait after a tick at each of these.
fn waits<const N: usize>(mut tree: impl Tree<Duration>, millis: [u64; N]) -> [Option<u128>; N] {
    let due = |now| tree.tick_waking(&mut Duration::from_millis(now), Waker::noop(), &mut ()).1;
    millis.map(due).map(|due| due.wait(PERIOD).map(|wait| wait.as_millis()))
}

struct Says(Next);

impl Action<Duration> for Says {
    fn tick(&mut self, _: &mut Duration) -> Status {
        Status::Running
    }

    fn halt(&mut self, _: &mut Duration) {}

    fn next_tick(&mut self, _: &mut Duration, _: &Waker) -> Next {
        self.0
    }
}

#[derive(Default)]
struct Count(AtomicU32);

impl Wake for Count {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn the_earliest_need_counts() {
    assert_eq!(waits(tree! { timeout(5s) { sleep(2.2s) } }, [900, 1600]), [Some(2200), Some(1500)]);
    assert_eq!(waits(tree! { timeout(1s) { action(Says(Next::Period)) } }, [0, 995]), [Some(20), Some(5)]);
    assert_eq!(waits(tree! { parallel { always_running, action(Box::new(Says(Next::OnWake))) } }, [0]), [None]);
    assert_eq!(waits(tree! { context = Duration; action(make = |_| Says(Next::After(PERIOD * 5))) }, [0]), [Some(100)]);
    assert_eq!(waits(tree! { context = Duration; action(|_| Status::Running, halt = |_| ()) }, [0]), [Some(20)]);
    assert_eq!(waits(tree! { yielding_sequence { always_success, sleep(1s) } }, [0, 0]), [Some(0), Some(1000)]);
}

#[test]
fn what_has_finished_counts_only_if_it_will_be_asked_again() {
    let yes = |_: &Duration| true;
    assert_eq!(
        waits(tree! { context = Duration; sequence { condition(yes), effect(|_| ()), sleep(9s) } }, [0]),
        [Some(9000)]
    );
    assert_eq!(waits(tree! { reactive_sequence { condition(yes), sleep(9s) } }, [0]), [Some(20)]);
    assert_eq!(waits(tree! { retry(forever) { invert { condition(yes) } } }, [0]), [Some(20)]);
    let guarded = tree! {
        context = Duration;
        priority {
            invert { sequence { condition(OnWake(yes)), subtree(tree! { condition(OnWake(yes)) }) } } => always_running,
            _ => sequence { effect(|_| ()), sleep(9s) },
        }
    };
    assert_eq!(waits(guarded, [0]), [Some(9000)]);
    let cooling = tree! { reactive_fallback { cooldown(3s) { always_failure }, always_running } };
    assert_eq!(waits(cooling, [0, 20]), [Some(20), Some(2980)]);
}

#[test]
fn a_future_gets_the_waker_through_any_subtree() {
    let wake_once = |task: &mut Context<'_>| {
        task.waker().wake_by_ref();
        Poll::<()>::Pending
    };
    let boxed: Box<dyn DynTree<u8>> =
        Box::new(tree! { context = u8; future(move |_| poll_fn(wake_once), halt = |_| ()) });
    let (mut tree, count) =
        (tree! { context = (u8,); subtree(boxed, context = |r| &mut r.0) }, Arc::<Count>::default());
    let (_, due) = tree.tick_waking(&mut (0,), &count.clone().into(), &mut ());
    assert_eq!((count.0.load(Ordering::Relaxed), due.wait(PERIOD)), (1, None));
}

struct RealTime(Duration);

impl From<Duration> for RealTime {
    fn from(now: Duration) -> Self {
        Self(now)
    }
}

impl Clock for RealTime {
    fn now(&self) -> Duration {
        self.0
    }

    fn keeps_real_time(&self) -> bool {
        true
    }
}

/// A simulator's clock, at this many percent of real time.
struct Simulated<const PERCENT: u32>(Duration);

impl<const PERCENT: u32> From<Duration> for Simulated<PERCENT> {
    fn from(real: Duration) -> Self {
        Self(real * PERCENT / 100)
    }
}

impl<const PERCENT: u32> Clock for Simulated<PERCENT> {
    fn now(&self) -> Duration {
        self.0
    }
}

/// Runs the loop on a clock that jumps to each timer's end. Gives the milliseconds of each tick, up to 100 of them.
fn ticks_of<C: From<Duration>>(tree: impl Tree<C>, pace: Pace) -> Vec<u128> {
    let (now, ticks) = (&Cell::new(Duration::ZERO), RefCell::new(Vec::new()));
    let sleep = |time| {
        now.set(now.get() + time);
        ready(())
    };
    let mut runner = Runner::new(tree, Duration::ZERO.into());
    let mut run = pin!(runner.run_async(pace, sleep, |time, (), _| {
        *time = now.get().into();
        ticks.borrow_mut().push(now.get().as_millis());
        ControlFlow::Continue(())
    }));
    for polls in 1.. {
        let poll = run.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        assert_eq!(ticks.borrow().len(), polls, "it yields between ticks");
        if poll.is_ready() || polls == 100 {
            break;
        }
    }
    ticks.take()
}

#[test]
fn a_tree_that_waits_ten_seconds_ticks_twice() {
    let waiting = || tree! { context = RealTime; sequence { effect(|_| ()), sleep(10s), effect(|_| ()) } };
    assert_eq!(ticks_of(waiting(), Pace::every(PERIOD)), [0, 10_000]);
    assert_eq!(ticks_of(waiting(), Pace::every(PERIOD).at_least_every(PERIOD * 200)), [0, 4000, 8000, 10_000]);
    assert_eq!(ticks_of(tree! { timeout(50ms) { action(Says(Next::Period)) } }, Pace::every(PERIOD)), [0, 20, 40, 50]);
}

#[test]
fn only_a_clock_that_keeps_real_time_is_slept_through() {
    let pace = Pace::every(PERIOD);
    assert_eq!(ticks_of(tree! { context = Simulated<1000>; timeout(5s) { always_running } }, pace).last(), Some(&500));
    assert_eq!(
        ticks_of(
            tree! { context = Simulated<1000>; reactive_fallback { cooldown(2s) { always_failure }, always_running } },
            pace
        )[99],
        99 * 20
    );

    let part = || tree! { context = (); clock = inherited; sleep(1s) };
    let lent_twice = || tree! { context = (); clock = inherited; subtree(part(), clock = inherited) };
    assert_eq!(
        ticks_of(tree! { context = RealTime; subtree(lent_twice(), context = |_| (), clock = inherited) }, pace),
        [0, 1000]
    );
    let simulated = tree! { context = Simulated<1000>; subtree(lent_twice(), context = |_| (), clock = inherited) };
    assert_eq!(ticks_of(simulated, pace), [0, 20, 40, 60, 80, 100]);

    let (_, due) = tree! { sleep(10s) }.tick_waking(&mut MonotonicClock::new(), Waker::noop(), &mut ());
    assert_eq!(due.real_wait(PERIOD), Some(Duration::from_secs(10)));
}

#[test]
fn a_simulator_that_is_paused_just_before_a_deadline_makes_nothing_spin() {
    assert_eq!(ticks_of(tree! { context = Simulated<0>; sleep(1ms) }, Pace::every(PERIOD))[..5], [0, 1, 21, 22, 42]);
}

#[test]
fn the_next_round_of_a_loop_waits_for_the_period() {
    let pace = Pace::every(PERIOD);
    assert_eq!(
        ticks_of(tree! { context = Duration; for_each(_item: () = |_, _| Some(())) { always_success } }, pace)[..3],
        [0, 20, 40]
    );
    let yielding = || tree! { context = Duration; yielding_sequence { effect(|_| ()), effect(|_| ()) } };
    assert_eq!(ticks_of(tree! { repeat(forever) { subtree(yielding()) } }, pace)[..4], [0, 0, 20, 40]);
    let out_of_step = tree! {
        parallel { keep_running_until_failure { subtree(yielding()) }, yielding_sequence { always_success, keep_running_until_failure { subtree(yielding()) } } }
    };
    assert!(ticks_of(out_of_step, pace)[99] >= 97 * 20);
    assert!(
        ticks_of(tree! { context = Duration; retry(forever) { timeout(0s) { always_running } } }, pace)[99] >= 98 * 20
    );
}

#[test]
fn no_sleep_is_longer_than_an_hour() {
    let endless = tree! { context = RealTime; timeout(Duration::MAX) { always_running } };
    assert_eq!(ticks_of(endless, Pace::every(PERIOD))[..3], [0, 3_600_000, 7_200_000]);
    assert_eq!(ticks_of(tree! { action(Says(Next::Period)) }, Pace::every(Duration::MAX))[1], 3_600_000);
    assert_eq!(
        ticks_of(tree! { context = Duration; always_running }, Pace::every(PERIOD).at_least_every(Duration::MAX))[1],
        3_600_000
    );
}

#[test]
fn dropping_the_loop_halts_the_tree_even_if_it_was_never_polled() {
    let tree = tree! { context = bool; action(|_| Status::Running, start = |motor| *motor = true, halt = |motor| *motor = false) };
    let mut runner = Runner::new(tree, false);
    for polls in [1, 0] {
        runner.tick();
        {
            let mut run =
                pin!(runner.run_async(Pace::every(PERIOD), |_| pending::<()>(), |_, (), _| ControlFlow::Continue(())));
            (0..polls).for_each(|_| assert!(run.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending()));
        }
        assert!(!runner.context() && !runner.tree().is_running());
    }
}

#[test]
fn a_loop_that_ends_leaves_the_turn_of_a_round_robin() {
    let mut runner = Runner::new(
        tree! { context = String; round_robin { effect(|s| s.push('a')), effect(|s| s.push('b')) } },
        String::new(),
    );
    for _ in 0..2 {
        let run =
            pin!(runner.run_async(Pace::every(PERIOD), |_| pending::<()>(), |_, (), _| ControlFlow::Continue(())));
        assert!(run.poll(&mut Context::from_waker(Waker::noop())).is_ready());
    }
    assert_eq!(runner.context(), "ab");
}

#[test]
fn a_break_halts_the_tree_and_the_observer_hears_everything() {
    let tree = tree! { context = bool; action(|_| Status::Running, halt = |halted| *halted = true) };
    let mut runner = Runner::with_observer(tree, false, Vec::new());
    let stop = |_: &mut bool, events: &mut Vec<_>, _: &Waker| {
        if events.is_empty() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    {
        let mut run = pin!(runner.run_async(Pace::every(PERIOD), |_| pending::<()>(), stop));
        let polls = [(); 2].map(|()| run.as_mut().poll(&mut Context::from_waker(Waker::noop())));
        assert_eq!(polls, [Poll::Pending, Poll::Ready(None)]);
    }
    assert_eq!((*runner.context(), runner.observer().len()), (true, 3));
}

#[test]
fn a_future_in_the_callers_storage_allocates_nothing_and_is_dropped_by_a_halt() {
    let driver = &RefCell::new(0);
    let memory = allocation_counter::measure(|| {
        let slot = pin!(None);
        #[expect(clippy::await_holding_refcell_ref, reason = "the borrow shows that the future lives")]
        let mut tree = tree! {
            context = ();
            future(move |()| async move { let mut held = driver.borrow_mut(); *held += 1; pending::<()>().await; }, halt = |()| (), storage = slot)
        };
        for _ in 0..2 {
            assert_eq!((tree.tick(&mut ()), driver.try_borrow().is_ok()), (Status::Running, false));
            tree.halt(&mut ());
            assert!(driver.try_borrow().is_ok());
        }
    });
    assert_eq!((memory.count_total, driver.take()), (0, 2));
}

fn is_even(_: &mut u32, number: u32) -> bool {
    number.is_multiple_of(2)
}

tree! {
    struct Doubles(factor: u32);
    context = u32;
    with(start: u32 = |number| *number) {
        sequence {
            future::<Ready<u32>>(|_| ready(*start * factor), halt = |_| (), done = |number, product| *number = product + *start),
            future::<Ready<u32>>(|number| ready(*number), halt = |_| (), done = is_even),
            future::<Pin<Box<dyn Future<Output = bool>>>>(|_| Box::pin(async { true }), halt = |_| ()),
        }
    }
}

tree! {
    struct Stored<'a, F: Future<Output = u32>>(make: fn(u32) -> F, slot: Pin<&'a mut Option<F>>);
    context = u32;
    future::<F>(|number| make(*number), halt = |_| (), done = |number, output| *number = output, storage = slot)
}

#[test]
fn a_named_tree_holds_a_future_whose_type_it_is_told() {
    let mut numbers = [2, 1];
    assert_eq!(numbers.each_mut().map(|number| Doubles::new(2).tick(number)), [Status::Success, Status::Failure]);
    assert_eq!(numbers, [6, 3]);

    let slot = pin!(None);
    let mut tree = Stored::new(|number| async move { number + 1 }, slot);
    assert_eq!((tree.tick(&mut numbers[0]), numbers[0]), (Status::Success, 7));
}

#[test]
fn a_guard_that_needs_no_ticks_still_guards() {
    let mut tree =
        tree! { context = bool; reactive_sequence { condition(OnWake(|is_clear: &bool| *is_clear)), always_running } };
    assert_eq!([true, false].map(|mut is_clear| tree.tick(&mut is_clear)), [Status::Running, Status::Failure]);
}

#[test]
fn a_panic_that_a_custom_node_caught_asks_for_every_period() {
    let mut tree = tree! { context = World; control(crate::Catch) { effect(|_| panic!("jammed")) } };
    let mut sleeping = tree! { context = World; fallback { subtree(&mut tree), always_running } };
    assert_eq!(sleeping.tick_waking(&mut World::answering(""), Waker::noop(), &mut ()).1.wait(PERIOD), Some(PERIOD));
}

/// Each future is always woken, and only the first that a tick polls gets anything done, as when it uses up tokio's budget.
#[test]
fn busy_futures_take_turns_but_not_on_ticks_of_the_timer() {
    let work_done = |is_timed: bool| {
        let (has_budget, work) = (&Cell::new(true), &[const { Cell::new(0) }; 3]);
        let busy = move |index: usize| {
            poll_fn(move |_| {
                work[index].update(|done| done + u32::from(has_budget.take()));
                Poll::<()>::Pending
            })
        };
        let tree = tree! {
            context = Duration;
            parallel {
                future(move |_| busy(0), halt = |_| ()),
                future(move |_| busy(1), halt = |_| ()),
                future(move |_| busy(2), halt = |_| ()),
                action(Says(Next::Period)),
            }
        };
        let timer = |_| {
            let mut polls = 0;
            poll_fn(move |_| {
                polls += 1;
                if is_timed && polls > 1 { Poll::Ready(()) } else { Poll::Pending }
            })
        };
        let mut runner = Runner::new(tree, Duration::ZERO);
        let mut run = pin!(runner.run_async(Pace::every(PERIOD), timer, |_, (), _| ControlFlow::Continue(())));
        for _ in 0..180 {
            has_budget.set(true);
            assert!(run.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
        }
        work.each_ref().map(Cell::get)
    };
    assert_eq!([false, true].map(work_done), [[160, 10, 10], [180, 0, 0]]);
}
