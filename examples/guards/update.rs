//! The next release of `brain.rs`. It has a new arm, another order, a new last step and a shorter chase, and loads every old save.

use std::time::Duration;

use bt_core::prelude::*;

use crate::brain::{Stroll, View};
use crate::level::LENGTH;

tree! {
    pub struct Brain;
    context = View<'_>;
    utility(margin = 0.3) {
        |v| v.me.fatigue => "rest": sequence { effect(|v| v.say("rests")), sleep(1.5s), effect(|v| v.me.fatigue = 0.0) },
        |v| if v.level.thieves.iter().all(Option::is_none) { 0.8 } else { 0.0 } => "off duty": sequence {
            effect(|v| v.say("goes off duty")),
            always_running,
        },
        |v| if v.nearest_thief().is_some() { 0.9 } else { 0.0 } => with(target: usize = |v| v.nearest_thief().unwrap_or(0)) {
            sequence {
                timeout(1.5s, expired = |v| v.say("is out of breath")) {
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
                effect(|v| v.say("cheers")),
            }
        },
        |_| 0.4 => random(|v| v.level.roll(0..u32::MAX)) {
            1 => sequence {
                effect(|v| v.say("looks around")),
                sleep(|v: &mut _| Duration::from_millis(v.level.roll(300..900).into())),
            },
            3 => #[uses(legs)] action::<Stroll>(make = |v| Stroll { goal: v.level.roll(0..LENGTH.unsigned_abs()).cast_signed() }),
        },
    }
}
