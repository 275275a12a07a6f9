//! A control of your own: a fallback that shuffles its children for each run, from a seed.

use bt_core::prelude::*;
use bt_core::{Children, Control};

struct RandomSelector<const CHILDREN: usize> {
    random: fastrand::Rng,
    order: [usize; CHILDREN],
    failed: usize,
}

impl<const CHILDREN: usize> RandomSelector<CHILDREN> {
    fn with_seed(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), order: std::array::from_fn(|index| index), failed: 0 }
    }
}

impl<C, const CHILDREN: usize> Control<C> for RandomSelector<CHILDREN> {
    fn start(&mut self, _: &mut C) {
        self.random.shuffle(&mut self.order);
        self.failed = 0;
    }

    fn tick(&mut self, children: &mut impl Children<C>) -> Status {
        while let Some(&child) = self.order.get(self.failed) {
            match children.tick(child) {
                Status::Failure => self.failed += 1,
                status => return status,
            }
        }
        Status::Failure
    }
}

fn main() {
    for seed in [1, 2, 1] {
        let mut tree = tree! {
            context = Vec<&str>;
            control(RandomSelector::<3>::with_seed(seed)) {
                effect(|moves| moves.push("jab")),
                effect(|moves| moves.push("kick")),
                effect(|moves| { moves.push("(no mana)"); false }),
            }
        };
        let mut moves = Vec::new();
        for _ in 0..8 {
            tree.tick(&mut moves);
        }
        println!("seed {seed}: {}", moves.join(" "));
    }
}
