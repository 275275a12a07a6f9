//! A corridor with thieves in it. All of it is saved, the dice too.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const LENGTH: i32 = 60;

#[derive(Serialize, Deserialize)]
pub struct Guard {
    pub name: String,
    pub position: i32,
    pub fatigue: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Level {
    pub frame: u32,
    /// Each one's position, until it is caught.
    pub thieves: Vec<Option<i32>>,
    pub log: Vec<String>,
    seed: u64,
}

impl Level {
    pub fn new(seed: u64) -> Self {
        Self { frame: 0, thieves: vec![Some(20), Some(29), Some(38)], log: Vec::new(), seed }
    }

    pub fn time(&self) -> Duration {
        Duration::from_millis(100) * self.frame
    }

    pub fn roll(&mut self, range: Range<u32>) -> u32 {
        let mut dice = fastrand::Rng::with_seed(self.seed);
        let number = dice.u32(range);
        self.seed = dice.get_seed();
        number
    }

    /// A thief runs from a guard who is close, and sometimes stumbles.
    pub fn advance(&mut self, guards: &[Guard]) {
        self.frame += 1;
        for index in 0..self.thieves.len() {
            let Some(thief) = self.thieves[index] else { continue };
            let threat = guards.iter().map(|guard| thief - guard.position).find(|gap| gap.abs() < 6);
            if let (Some(gap), 1..) = (threat, self.roll(0..3)) {
                self.thieves[index] = Some((thief + gap.signum()).clamp(0, LENGTH));
            }
        }
    }
}
