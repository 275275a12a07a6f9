//! The time, from `SysTick`: a 24-bit counter that counts down and wraps about every 1.3 s.

use core::time::Duration;

use bt_core::{Clock, CounterClock};
use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;

/// QEMU's LM3S6965 comes out of reset at 12.5 MHz.
pub const CYCLES_PER_MILLI: u32 = 12_500;
const COUNTER_BITS: u32 = 24;

pub struct Uptime(CounterClock<{ CYCLES_PER_MILLI * 1000 }, COUNTER_BITS>);

impl Uptime {
    pub fn start(mut counter: SYST) -> Self {
        counter.set_clock_source(SystClkSource::Core);
        counter.set_reload((1 << COUNTER_BITS) - 1);
        counter.clear_current();
        counter.enable_counter();
        Self(CounterClock::new(!SYST::get_current()))
    }

    /// Must be called at least once a wrap of the counter.
    pub fn update(&mut self) {
        self.0.update(!SYST::get_current());
    }

    /// In whole milliseconds, so that every run gives the same output.
    pub fn now(&self) -> Duration {
        let now = self.0.now();
        Duration::new(now.as_secs(), now.subsec_millis() * 1_000_000)
    }

    /// This wraps after 49 days, so it is only for printing and for short waits.
    #[expect(clippy::cast_possible_truncation, reason = "it wraps")]
    pub fn millis(&self) -> u32 {
        self.0.now().as_millis() as u32
    }
}
