//! A pump fills a tank in bursts, and is halted while the lid is open.

#![no_std]
#![no_main]

mod board;
mod uptime;

use core::panic::PanicInfo;

use bt_core::prelude::*;
use cortex_m_semihosting::debug::{EXIT_FAILURE, EXIT_SUCCESS, ExitStatus, exit};

use crate::board::{Board, print};

const TICK_MILLIS: u32 = 50;

tree! {
    #[const_new]
    struct FillTank(full: u8);
    context = Board;
    priority {
        "lid open": condition(|board| board.lid_is_open()) => always_running,
        _ => retry(5) {
            sequence {
                "let the water settle": sleep(400ms),
                "one burst": timeout(1s) { #[uses(pump)] action(Pump { until: full }) },
            }
        },
    }
}

struct Pump {
    until: u8,
}

impl Action<Board> for Pump {
    fn start(&mut self, board: &mut Board) {
        board.set_pump(true);
    }

    fn tick(&mut self, board: &mut Board) -> Status {
        if board.litres() < self.until {
            return Status::Running;
        }
        board.set_pump(false);
        Status::Success
    }

    fn halt(&mut self, board: &mut Board) {
        print("halt: ");
        board.set_pump(false);
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` makes this a safe `&mut`.
    static mut TREE: FillTank = FillTank::new(45);

    let Some(peripherals) = cortex_m::Peripherals::take() else { finish(EXIT_FAILURE) };
    let mut board = Board::new(peripherals.SYST);
    loop {
        match TREE.tick(&mut board) {
            Status::Running => board.wait(TICK_MILLIS),
            Status::Success => finish(EXIT_SUCCESS),
            Status::Failure => finish(EXIT_FAILURE),
        }
    }
}

fn finish(status: ExitStatus) -> ! {
    print(if status.is_ok() { "the tank is full\n" } else { "failed\n" });
    loop {
        exit(status);
    }
}

#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    finish(EXIT_FAILURE)
}
