//! Widens `SysTick`, a 24-bit counter that counts down and wraps about every 1.3 s.

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;

const COUNTER_MASK: u32 = 0x00FF_FFFF;
/// QEMU's LM3S6965 comes out of reset at 12.5 MHz.
pub const CYCLES_PER_MILLI: u32 = 12_500;

pub struct Uptime {
    last_reading: u32,
    spare_cycles: u32,
    /// Wraps after 49 days, when each running timer starts over once.
    millis: u32,
}

impl Uptime {
    pub fn start(mut counter: SYST) -> Self {
        counter.set_clock_source(SystClkSource::Core);
        counter.set_reload(COUNTER_MASK);
        counter.clear_current();
        counter.enable_counter();
        Self { last_reading: SYST::get_current(), spare_cycles: 0, millis: 0 }
    }

    /// Must be called at least once a wrap of the counter.
    pub fn update(&mut self) {
        let reading = SYST::get_current();
        self.spare_cycles += self.last_reading.wrapping_sub(reading) & COUNTER_MASK;
        self.last_reading = reading;
        self.millis = self.millis.wrapping_add(self.spare_cycles / CYCLES_PER_MILLI);
        self.spare_cycles %= CYCLES_PER_MILLI;
    }

    pub fn millis(&self) -> u32 {
        self.millis
    }
}
