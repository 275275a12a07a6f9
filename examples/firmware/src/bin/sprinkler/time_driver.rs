//! Embassy's clock. A chip's HAL usually brings this, but there is none for QEMU's board.

use core::cell::RefCell;
use core::task::Waker;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use embassy_sync::blocking_mutex::CriticalSectionMutex;
use embassy_time_driver::{Driver, time_driver_impl};
use embassy_time_queue_utils::Queue;
use firmware::CYCLES_PER_MILLI;

/// The manifest has `tick-hz-100`.
const MILLIS_PER_TICK: u32 = 10;

struct SysTickDriver(CriticalSectionMutex<RefCell<(u64, Queue)>>);

time_driver_impl!(static DRIVER: SysTickDriver = SysTickDriver(CriticalSectionMutex::new(RefCell::new((0, Queue::new())))));

impl Driver for SysTickDriver {
    fn now(&self) -> u64 {
        self.0.lock(|state| state.borrow().0)
    }

    fn schedule_wake(&self, at: u64, waker: &Waker) {
        self.0.lock(|state| state.borrow_mut().1.schedule_wake(at, waker));
    }
}

pub fn start(mut counter: SYST) {
    counter.set_clock_source(SystClkSource::Core);
    counter.set_reload(CYCLES_PER_MILLI * MILLIS_PER_TICK - 1);
    counter.clear_current();
    counter.enable_interrupt();
    counter.enable_counter();
}

#[cortex_m_rt::exception]
fn SysTick() {
    DRIVER.0.lock(|state| {
        let (now, queue) = &mut *state.borrow_mut();
        *now += 1;
        queue.next_expiration(*now);
    });
}
