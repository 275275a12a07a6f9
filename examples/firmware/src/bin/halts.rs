//! The controller, which tells of each halt through `defmt`.

#![no_std]
#![no_main]

use bt_core::describe::Describe;
use bt_core::observe::{Event, Ring};
use bt_core::prelude::*;
use defmt_semihosting as _;
use firmware::{Board, FillTank, TICK_MILLIS, finish};

#[cortex_m_rt::entry]
fn main() -> ! {
    let Some(peripherals) = cortex_m::Peripherals::take() else { finish(false) };
    let (mut tree, mut board) = (FillTank::new(45), Board::new(peripherals.SYST));
    loop {
        let mut events = Ring::<32>::new();
        let status = tree.tick_observed(&mut board, &mut events);
        for event in events.iter().filter(|event| matches!(event, Event::Halt(_))) {
            defmt::println!("{} of {}; the tree is {}", event, tree.node(event.node()), status);
        }
        if !status.is_running() {
            finish(status.is_success());
        }
        board.wait(TICK_MILLIS);
    }
}
