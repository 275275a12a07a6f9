//! Uses every node, wake-ups and snapshots, and links only if no panic is reachable. There is no allocator here.

#![no_std]
#![no_main]

use core::future::poll_fn;
use core::hint::black_box;
use core::panic::PanicInfo;
use core::task::{Poll, Waker};
use core::time::Duration;

use bt_core::describe::Describe;
use bt_core::observe::{Journal, Ring};
use bt_core::prelude::*;
use bt_core::{Children, Control, Restored, Runner};

/// The optimizer can assume nothing about these values.
struct Inputs {
    status: Status,
    number: u32,
    duration: Duration,
    now: Duration,
}

impl Clock for Inputs {
    fn now(&self) -> Duration {
        black_box(self.now)
    }
}

#[derive(Default, bt_core::Ports)]
#[ports(action)]
struct Work;

impl Action<Inputs> for Work {
    fn tick(&mut self, inputs: &mut Inputs) -> Status {
        assert!(!cfg!(feature = "provoke-panic") || inputs.number != 7);
        black_box(inputs).status
    }

    fn halt(&mut self, inputs: &mut Inputs) {
        black_box(inputs);
    }
}

struct AnyChild;

impl Control<Inputs> for AnyChild {
    fn tick(&mut self, children: &mut impl Children<Inputs>) -> Status {
        children.halt(black_box(0));
        children.tick(black_box(0))
    }
}

tree! {
    struct Decorators(duration: Duration);
    context = Inputs;
    parallel_all {
        invert { force_success { action(Work) } },
        force_failure { keep_running_until_failure { action(Work) } },
        repeat(|i| i.number) { retry(forever) { run_once { action(Work) } } },
        timeout(duration) { delay(|i| i.duration) { cooldown(1.5s) { action(Work) } } },
        finally(|i| i.number = matches!(i.duration, long if long > duration).into()) { decorator(AnyChild) { sleep(duration) } },
    }
}

tree! {
    struct Limited;
    context = u32;
    clock = inherited;
    timeout(1s, expired = |number| *number = 0) { sleep(|number: &mut _| Duration::from_secs((*number).into())) }
}

tree! {
    struct Missions;
    context = Inputs;
    resumable {
        for_each(job: u32 = |i, index| i.number.checked_sub(index.try_into().ok()?)) {
            yielding_sequence(every_step = true) {
                with(seen: u32 = |i| i.number) { repeat_while(|i| i.number != *seen) { action::<Work>(make = |_| Work, done = |_, _| *job = 0) } },
                utility(margin = 0.1) { |i| f32::from_bits(i.number) => action(Work), |_| 0.5 => reset_after { cooldown(1s) { action(Work) } } },
                random(|i| i.number) { |i| i.number => action(Work), |_| *job => action(Work) },
                priority { #[latch] condition(|i| i.number == 5) => retry(3, refill = |i| i.number == 6) { action(Work) } },
                restart_on::<u32>(|i| i.number) { priority(fall_through = true) { always_success => action(Work), _ => action(Work) } },
                finally(|i, ending| i.number = ending as u32) { subtree(Limited::new(), context = |i| &mut i.number, clock = inherited) },
            }
        }
    }
}

#[derive(Default, bt_core::Ports)]
#[ports(condition)]
struct Compare {
    #[input]
    limit: u32,
    #[output]
    excess: Option<i16>,
}

impl Condition<Inputs> for Compare {
    fn check(&mut self, inputs: &Inputs) -> bool {
        self.excess = inputs.number.saturating_sub(self.limit).try_into().ok();
        self.excess.is_some()
    }
}

bt_core::include_tree! {
    struct Imported;
    context = Inputs;
    files = ["src/bin/every_node.xml"];
    blackboard { limit: u32 }
}

fn every_node() -> impl Tree<Inputs> {
    tree! {
        context = Inputs;
        parallel(success = 9, failure = 5) {
            sequence { condition(|i| i.number > 1), fallback { action(Work), always_success }, effect(|i| i.number = 2) },
            reactive_fallback { reactive_sequence { action(Work), action(Work) }, always_failure, always_running },
            resuming_sequence { action(Work), yielding_sequence { action(Work), yielding_fallback { action(Work), action(Work) } } },
            if_then_else { action(Work), action(|i| i.status, halt = |i| i.number = 3) },
            while_do_else { hysteresis(|i| i.number, on = 2, off = 6), try_catch { action(Work), action(Work) } },
            pipeline_sequence { rate(|i| i.duration) { action(Work) }, recovery(retries = |i| i.number) { action(Work), action(Work) } },
            round_robin(wrap_around = |i| i.number > 0) { action(Work), action(Work), action(Work) },
            priority { condition(|i| i.number == 4) => action(Work), _ => control(AnyChild) { action(Work), action(Work) } },
            switch(|i| i.number) { 0 => action(Work), _ => subtree(tree! { action(Work) }, context = |i| i) },
            future(|_| poll_fn(|_| black_box(Poll::<bool>::Pending)), halt = |i| i.number = 4),
            subtree(Decorators::new(black_box(Duration::MAX))),
            #[background] subtree(Missions::new()),
        }
    }
}

fn save_and_restore(tree: &mut impl Tree<Inputs>, inputs: &mut Inputs) {
    if let Ok(bytes) = black_box(&mut *tree).snapshot_into(inputs, &mut [0; 512]) {
        black_box(tree.restore(black_box(bytes), inputs, black_box(Restored::CarryOn)).is_ok());
        black_box(tree.tick(inputs));
        black_box(tree.migrate(black_box(bytes), inputs, black_box(Restored::StartAgain)).is_ok());
        black_box(tree.snapshot_capacity(black_box(8)));
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let inputs =
        || black_box(Inputs { status: Status::Running, number: 0, duration: Duration::ZERO, now: Duration::ZERO });
    loop {
        let mut plain = Runner::new(every_node(), inputs());
        black_box(black_box(&mut plain).tick());
        black_box(&mut plain).reset();
        let (_, due) = black_box(&mut every_node()).tick_waking(&mut inputs(), black_box(Waker::noop()), &mut ());
        black_box((due.wait(inputs().duration), due.real_wait(inputs().duration)));
        black_box(plain.tree().running().count());

        let mut clock = black_box(bt_core::CounterClock::<32_768, 24>::new(0));
        clock.update(inputs().number);
        black_box(clock.now());

        if let Ok(mut imported) = Imported::new() {
            imported.blackboard_mut().set_limit(black_box(1));
            black_box(black_box(&mut imported).tick(&mut inputs()));
            imported.halt(&mut inputs());
            save_and_restore(&mut imported, &mut inputs());
        }
        save_and_restore(&mut every_node(), &mut inputs());

        let mut observed = Runner::with_observer(every_node(), inputs(), (Ring::<32>::new(), Journal::<100>::new()));
        black_box(black_box(&mut observed).tick());
        observed.observer_mut().1.set_time(inputs().now);
        observed.observer().1.dump(|bytes| _ = black_box(bytes));
        bt_core::export::description(observed.tree(), |bytes| _ = black_box(bytes));
        for event in observed.observer().0.iter() {
            black_box(observed.tree().node(event.node()).map(|node| node.name()));
        }
    }
}

#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        /// Defined nowhere, so the link fails if this handler is kept.
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
