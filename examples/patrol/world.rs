//! The simulation. It knows nothing of the tree: it feeds the sensors and obeys the commands.

use std::collections::HashSet;
use std::time::Duration;

use crate::map::{self, Cell};
use crate::robot::{Grip, Robot};

pub const TICK: Duration = Duration::from_millis(500);
const TICKS_TO_CLOSE: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Parcel {
    OnShelf,
    Held,
    Delivered,
    Dropped,
}

pub struct World {
    random: fastrand::Rng,
    time: Duration,
    position: Cell,
    trail: HashSet<Cell>,
    position_error: f32,
    battery: f32,
    closing_for: u8,
    parcel: Parcel,
    passer_by: Cell,
    passer_by_goal: Cell,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            time: Duration::ZERO,
            position: map::START,
            trail: HashSet::new(),
            position_error: 0.0,
            battery: 70.0,
            closing_for: 0,
            parcel: Parcel::OnShelf,
            passer_by: (16, 8),
            passer_by_goal: (14, 1),
        }
    }

    pub fn sense(&mut self, robot: &mut Robot) {
        let noise = (self.random.f32() - 0.5) * 0.4;
        robot.time = self.time;
        robot.position = self.position;
        robot.position_error = self.position_error;
        robot.obstacle = self.passer_by;
        robot.obstacle_distance = map::metres(self.position, self.passer_by) + noise;
        robot.battery = self.battery;
        robot.gripper_closed = self.closing_for >= TICKS_TO_CLOSE;
        robot.holding = self.parcel == Parcel::Held;
    }

    pub fn act(&mut self, robot: &Robot) {
        self.time += TICK;
        if let Some(next) = robot.wheels.map(|step| map::moved(self.position, step))
            && map::tile(next) != '#'
        {
            self.trail.insert(self.position);
            self.position = next;
            self.battery -= 0.9;
            self.position_error += if map::tile(next) == '~' { 0.18 } else { -0.05 };
        }
        if robot.scanning {
            self.position_error -= 0.25;
        }
        if robot.charging && self.position == map::DOCK {
            self.battery += 8.0;
        }
        (self.position_error, self.battery) = (self.position_error.max(0.0), self.battery.min(100.0));
        self.move_gripper(robot.gripper);
        self.move_passer_by();
    }

    fn move_gripper(&mut self, command: Grip) {
        if command == Grip::Open {
            self.closing_for = 0;
            if self.parcel == Parcel::Held {
                self.parcel = if self.position == map::TABLE { Parcel::Delivered } else { Parcel::Dropped };
            }
            return;
        }
        self.closing_for = self.closing_for.saturating_add(1);
        let meets_parcel =
            self.closing_for == TICKS_TO_CLOSE && self.parcel == Parcel::OnShelf && self.position == map::SHELF;
        // Half the grasps slip.
        if meets_parcel && self.random.f32() > 0.5 {
            self.parcel = Parcel::Held;
        }
    }

    /// Strolls through the hall, and then leaves for the far corner.
    fn move_passer_by(&mut self) {
        match map::step_towards(self.passer_by, self.passer_by_goal) {
            Some(step) if self.random.u8(..10) < 7 => self.passer_by = map::moved(self.passer_by, step),
            Some(_) => {}
            None => self.passer_by_goal = (1, 1),
        }
    }

    pub fn delivered(&self) -> u8 {
        (self.parcel == Parcel::Delivered).into()
    }

    pub fn draw(&self) -> String {
        let symbol = |cell: Cell, tile: char| match tile {
            _ if cell == self.position => 'R',
            _ if cell == self.passer_by => 'P',
            ' ' if self.trail.contains(&cell) => '.',
            _ => tile,
        };
        let line = |(row, tiles): (isize, &str)| {
            (0..).zip(tiles.chars()).map(|(column, tile)| symbol((column, row), tile)).collect()
        };
        (0..).zip(map::PLAN).map(line).collect::<Vec<String>>().join("\n")
    }
}
