//! A pump fills a tank in bursts, and is halted while the lid is open. `fill_tank.rs` holds the tree, and `bin` the programs.

#![no_std]
#![expect(clippy::must_use_candidate, reason = "only the programs here use it")]

mod board;
mod fill_tank;
mod uptime;

use core::panic::PanicInfo;

use cortex_m_semihosting::debug::{EXIT_FAILURE, EXIT_SUCCESS, exit};

pub use crate::board::Board;
pub use crate::fill_tank::FillTank;
pub use crate::uptime::CYCLES_PER_MILLI;

pub const TICK_MILLIS: u32 = 50;

pub fn finish(succeeded: bool) -> ! {
    board::print(if succeeded { "done\n" } else { "failed\n" });
    loop {
        exit(if succeeded { EXIT_SUCCESS } else { EXIT_FAILURE });
    }
}

#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    finish(false)
}
