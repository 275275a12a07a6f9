//! The controller with a journal, which it hands to the host as it ends: `bt view pump.journal`.

#![no_std]
#![no_main]

use bt_core::observe::Journal;
use bt_core::{export, prelude::*};
use firmware::{Board, FillTank, TICK_MILLIS, finish};
use semihosting::fs::File;
use semihosting::io::Write;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut TREE: FillTank = FillTank::new(45);
    static mut JOURNAL: Journal<512> = Journal::new();

    let Some(peripherals) = cortex_m::Peripherals::take() else { finish(false) };
    let mut board = Board::new(peripherals.SYST);
    let status = loop {
        JOURNAL.set_time(board.now());
        match TREE.tick_observed(&mut board, JOURNAL) {
            Status::Running => board.wait(TICK_MILLIS),
            status => break status,
        }
    };

    // A real board would write to a serial port or to flash.
    let Ok(mut file) = File::create(c"pump.journal") else { finish(false) };
    let mut send = |bytes: &[u8]| file.write_all(bytes).unwrap_or_else(|_| finish(false));
    export::description(TREE, &mut send);
    JOURNAL.dump(&mut send);
    finish(status.is_success())
}
