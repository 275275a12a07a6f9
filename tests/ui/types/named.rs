use bt_core::prelude::*;

struct Robot {
    battery: f32,
    mode: Option<u8>,
}

struct Drive;

tree! {
    struct Patrol;
    context = Robot;
    parallel_all { sequence { action(Drive), action(Drive) }, subtree(Drive), sleep(1s), condition(|r| r.batery > 0.2) }
}

fn run(context: &mut Robot) {
    Patrol::new().tick(context);
}

fn main() {}
