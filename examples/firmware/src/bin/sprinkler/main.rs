//! A sprinkler on embassy. Its async driver is a leaf, there is no allocator, and the tree is ticked only when something happens.
//!
//! The tick at 5 s does nothing: embassy still wakes a task for a `Timer` that was dropped.

#![no_std]
#![no_main]

mod time_driver;

use core::cell::Cell;
use core::ops::ControlFlow;
use core::pin::pin;
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;

use bt_core::wake::OnWake;
use bt_core::{Pace, Runner, prelude::*};
use cortex_m_semihosting::hprintln;
use embassy_executor::Spawner;
use embassy_sync::waitqueue::AtomicWaker;
use embassy_time::{Instant, Timer};
use firmware::finish;

static IS_RAINING: AtomicBool = AtomicBool::new(false);
static TREE_WAKER: AtomicWaker = AtomicWaker::new();

#[derive(Default)]
struct Valve {
    is_open: Cell<bool>,
}

impl Valve {
    async fn water(&self, seconds: u64) {
        self.set(true);
        Timer::after_secs(seconds).await;
        self.set(false);
    }

    fn set(&self, is_open: bool) {
        if self.is_open.replace(is_open) != is_open {
            hprintln!("  the valve {}", if is_open { "opens" } else { "shuts" });
        }
    }
}

struct Garden;

impl Clock for Garden {
    fn now(&self) -> Duration {
        Duration::from_micros(Instant::now().as_micros())
    }

    /// So the loop sleeps until a timer's time is up.
    fn keeps_real_time(&self) -> bool {
        true
    }
}

#[embassy_executor::task]
async fn shower() {
    for is_raining in [true, false] {
        Timer::after_secs(2).await;
        IS_RAINING.store(is_raining, Ordering::Relaxed);
        TREE_WAKER.wake();
    }
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let (Some(peripherals), Ok(shower)) = (cortex_m::Peripherals::take(), shower()) else { finish(false) };
    time_driver::start(peripherals.SYST);
    spawner.spawn(shower);

    let (valve, slot) = (&Valve::default(), pin!(None));
    let tree = tree! {
        context = Garden;
        priority {
            condition(OnWake(|_: &Garden| IS_RAINING.load(Ordering::Relaxed))) => always_running,
            _ => repeat(2) {
                sequence {
                    future(move |_| valve.water(5), halt = move |_| valve.set(false), storage = slot),
                    "let it soak in": sleep(10s),
                }
            },
        }
    };

    let mut runner = Runner::new(tree, Garden);
    let sleep = |time: Duration| Timer::after_micros(time.as_micros().try_into().unwrap_or(u64::MAX));
    let run = runner.run_async(Pace::every(Duration::from_millis(10)), sleep, |garden, (), waker| {
        TREE_WAKER.register(waker);
        hprintln!("tick at {} s", garden.now().as_secs());
        ControlFlow::Continue(())
    });
    finish(run.await == Some(Status::Success));
}
