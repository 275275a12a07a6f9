//! A control of your own: on each tick, it runs the child with the highest score. The keyword `utility` does so
//! too, with a closure for each score.

use bt_core::prelude::*;
use bt_core::{Children, Control};

/// `scores` gives one number a child. The running child gets a `bonus`, so that ties do not flicker.
struct Utility<F> {
    scores: F,
    bonus: i32,
    running: Option<usize>,
}

impl<C, F: FnMut(&C) -> [i32; N], const N: usize> Control<C> for Utility<F> {
    fn start(&mut self, _: &mut C) {
        self.running = None;
    }

    fn tick(&mut self, children: &mut impl Children<C>) -> Status {
        let scores = (self.scores)(children.context());
        let with_bonus = |&index: &usize| scores[index] + if self.running == Some(index) { self.bonus } else { 0 };
        let Some(best) = (0..N).max_by_key(with_bonus) else { return Status::Failure };
        // The library would halt the old child after this tick. Doing it now puts the halt first.
        if let Some(old) = self.running.replace(best).filter(|&old| old != best) {
            children.halt(old);
        }
        children.tick(best)
    }
}

struct Villager {
    hunger: i32,
    fatigue: i32,
}

struct Activity {
    name: &'static str,
    hunger: i32,
    fatigue: i32,
}

impl Action<Villager> for Activity {
    fn tick(&mut self, villager: &mut Villager) -> Status {
        println!("hunger {:2}, fatigue {:2}: {}", villager.hunger, villager.fatigue, self.name);
        villager.hunger += self.hunger;
        villager.fatigue += self.fatigue;
        Status::Running
    }

    fn halt(&mut self, _: &mut Villager) {
        println!("  (halts {})", self.name);
    }
}

fn main() {
    let needs =
        Utility { scores: |villager: &Villager| [villager.hunger, villager.fatigue, 40], bonus: 15, running: None };
    let mut tree = tree! {
        context = Villager;
        control(needs) {
            action(Activity { name: "eating", hunger: -20, fatigue: 2 }),
            action(Activity { name: "sleeping", hunger: 2, fatigue: -20 }),
            action(Activity { name: "working", hunger: 12, fatigue: 9 }),
        }
    };
    let mut villager = Villager { hunger: 30, fatigue: 20 };
    for _ in 0..10 {
        tree.tick(&mut villager);
    }
}
