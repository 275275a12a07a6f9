//! The controller.

#![no_std]
#![no_main]

use bt_core::prelude::*;
use firmware::{Board, FillTank, TICK_MILLIS, finish};

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` makes this a safe `&mut`.
    static mut TREE: FillTank = FillTank::new(45);

    let Some(peripherals) = cortex_m::Peripherals::take() else { finish(false) };
    let mut board = Board::new(peripherals.SYST);
    loop {
        match TREE.tick(&mut board) {
            Status::Running => board.wait(TICK_MILLIS),
            Status::Success => finish(true),
            Status::Failure => finish(false),
        }
    }
}
