//! The context. QEMU has no tank, so the level and the lid are simulated here.

use core::time::Duration;

use bt_core::Clock;
use cortex_m::peripheral::SYST;
use cortex_m_semihosting::hio;

use crate::uptime::Uptime;

pub struct Board {
    uptime: Uptime,
    pump_on: bool,
    litres: u8,
}

impl Board {
    pub fn new(counter: SYST) -> Self {
        Self { uptime: Uptime::start(counter), pump_on: false, litres: 0 }
    }

    pub fn lid_is_open(&self) -> bool {
        (2100..2600).contains(&self.uptime.millis())
    }

    pub fn litres(&self) -> u8 {
        self.litres
    }

    pub fn set_pump(&mut self, on: bool) {
        self.pump_on = on;
        print(if on { "pump on at " } else { "pump off at " });
        print_number(self.uptime.millis());
        print(" ms, ");
        print_number(self.litres.into());
        print(if self.lid_is_open() { " l, lid open\n" } else { " l\n" });
    }

    pub fn wait(&mut self, millis: u32) {
        let start = self.uptime.millis();
        while self.uptime.millis().wrapping_sub(start) < millis {
            self.uptime.update();
        }
        self.litres = self.litres.saturating_add(self.pump_on.into());
    }
}

impl Clock for Board {
    fn now(&self) -> Duration {
        self.uptime.now()
    }
}

pub fn print(text: &str) {
    hio::hstdout().and_then(|mut console| console.write_all(text.as_bytes())).ok();
}

/// `core::fmt` would take more flash than the tree does.
fn print_number(number: u32) {
    print(itoa::Buffer::new().format(number));
}
