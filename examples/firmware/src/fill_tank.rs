use bt_core::prelude::*;

use crate::board::{Board, print};

tree! {
    #[const_new]
    pub struct FillTank(full: u8);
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

pub struct Pump {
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
