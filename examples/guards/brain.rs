use std::time::Duration;

use bt_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::{Guard, LENGTH, Level};

const SIGHT: i32 = 9;

/// What one guard's tree borrows for a frame.
pub struct View<'a> {
    pub me: &'a mut Guard,
    pub level: &'a mut Level,
}

impl Clock for View<'_> {
    fn now(&self) -> Duration {
        self.level.time()
    }
}

impl View<'_> {
    pub fn nearest_thief(&self) -> Option<usize> {
        let distances = (0..)
            .zip(&self.level.thieves)
            .filter_map(|(thief, at)| Some(((at.as_ref()? - self.me.position).abs(), thief)));
        distances.min().filter(|&(distance, _)| distance <= SIGHT).map(|(_, thief)| thief)
    }

    pub fn step_to(&mut self, goal: i32, effort: f32) -> Status {
        self.me.position += (goal - self.me.position).signum();
        self.me.fatigue += effort;
        if self.me.position == goal { Status::Success } else { Status::Running }
    }

    pub fn say(&mut self, what: &str) {
        let (seconds, Guard { name, position, .. }) = (self.now().as_secs_f32(), &self.me);
        self.level.log.push(format!("{seconds:4.1} s  {name}, at {position:2}, {what}"));
    }
}

/// It can be serialized, so a snapshot keeps the goal that `make` drew.
#[derive(Serialize, Deserialize)]
pub struct Stroll {
    pub goal: i32,
}

impl Action<View<'_>> for Stroll {
    fn start(&mut self, view: &mut View<'_>) {
        view.say(&format!("strolls to {}", self.goal));
    }

    fn tick(&mut self, view: &mut View<'_>) -> Status {
        view.step_to(self.goal, 0.005)
    }

    fn halt(&mut self, _: &mut View<'_>) {}
}

tree! {
    pub struct Brain;
    context = View<'_>;
    utility(margin = 0.3) {
        // The target stays the same, even if another thief comes closer.
        |v| if v.nearest_thief().is_some() { 0.9 } else { 0.0 } => with(target: usize = |v| v.nearest_thief().unwrap_or(0)) {
            sequence {
                timeout(2s, expired = |v| v.say("is out of breath")) {
                    #[uses(legs)] "chase": action(
                        |v| v.level.thieves[*target].map_or(Status::Failure, |thief| v.step_to(thief, 0.03)),
                        start = |v| v.say(&format!("chases thief {target}")),
                        halt = |_| {},
                    )
                },
                "catch": effect(|v| {
                    v.level.thieves[*target] = None;
                    v.say(&format!("catches thief {target}"));
                }),
            }
        },
        |v| v.me.fatigue => "rest": sequence { effect(|v| v.say("rests")), sleep(1.5s), effect(|v| v.me.fatigue = 0.0) },
        |_| 0.4 => random(|v| v.level.roll(0..u32::MAX)) {
            3 => #[uses(legs)] action::<Stroll>(make = |v| Stroll { goal: v.level.roll(0..LENGTH.unsigned_abs()).cast_signed() }),
            1 => sequence {
                effect(|v| v.say("looks around")),
                sleep(|v: &mut _| Duration::from_millis(v.level.roll(300..900).into())),
            },
        },
    }
}
