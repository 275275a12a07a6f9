//! Writes users' programs around random trees.

use fastrand::Rng;

const ROBOT: &str = "
    use bt_core::prelude::*;
    use std::{hint::black_box, time::Duration};

    #[derive(Default)]
    struct Robot { now: Duration, readings: [u32; 8] }

    impl Clock for Robot {
        fn now(&self) -> Duration { self.now }
    }

    impl Robot {
        #[inline(never)]
        fn step(&mut self, goal: u32) -> Status {
            self.readings[0] += 1;
            if self.readings[0] < goal { Status::Running } else { (self.readings[1] > goal).into() }
        }
    }

    #[derive(Default)]
    struct Site { robot: Robot }

    fn run<C: Default>(mut tree: impl Tree<C>) {
        let mut context = C::default();
        while black_box(&mut tree).tick(black_box(&mut context)).is_running() && black_box(false) {}
        tree.halt(&mut context);
    }
";

/// A tree of exactly this many nodes: two to six children a node, a fifth of the branches under a decorator, and
/// closures for leaves.
pub fn realistic(nodes: usize) -> String {
    format!("tree! {{ context = Robot; #[allow(all)] {} }}", node(nodes, &mut Rng::with_seed(1)))
}

fn node(nodes: usize, random: &mut Rng) -> String {
    let (number, reading) = (random.u32(1..100_000), random.usize(..8));
    if nodes == 1 {
        return match random.u8(..5) {
            0 | 1 => format!("condition(|r| r.readings[{reading}] > {number})"),
            2 | 3 => format!("action(|r| r.step({number}), halt = |r| r.readings[{reading}] = 0)"),
            _ => format!("effect(|r| r.readings[{reading}] += {number})"),
        };
    }
    if nodes == 2 || (nodes > 3 && random.u8(..5) == 0) {
        let finally = format!("finally(|r| r.readings[{reading}] = {number})");
        let heads = ["retry(3)", "timeout(2s)", "cooldown(500ms)", &finally, "repeat(2)"];
        return format!("{} {{ {} }}", heads[random.usize(..heads.len())], node(nodes - 1, random));
    }
    let heads = ["sequence", "fallback", "reactive_sequence", "reactive_fallback", "parallel"];
    let mut sizes = vec![1; random.usize(2..=6).min(nodes - 1)];
    while sizes.iter().sum::<usize>() < nodes - 1 {
        let child = random.usize(..sizes.len());
        sizes[child] += 1;
    }
    // A branch of two nodes can only be a decorator, and would make those more than a fifth.
    while let Some(pair) = sizes.iter().position(|&size| size == 2)
        && let Some(other) = (0..sizes.len()).find(|&other| other != pair && sizes[other] >= 2)
    {
        sizes[pair] -= 1;
        sizes[other] += 1;
    }
    let children: Vec<String> = sizes.into_iter().map(|size| node(size, random)).collect();
    format!("{} {{\n{}\n}}", heads[random.usize(..heads.len())], children.join(",\n"))
}

/// It ticks and halts the tree, whose context is a `Robot` or a `Site`.
pub fn running(tree: &str) -> String {
    format!("{ROBOT} fn main() {{ black_box(Site::default().robot.step(black_box(1))); run({tree}); }}")
}
