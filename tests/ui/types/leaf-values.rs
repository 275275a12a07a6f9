use bt_core::prelude::*;

struct Robot {
    battery: f32,
    mode: Option<u8>,
}

struct Drive;

fn run(context: &mut Robot) {
    let mut tree = tree! {
        context = Robot;
        parallel_all {
            sequence { retry(3) { action(Drive) } },
            condition(true),
            control(Drive) { always_success },
            subtree(Drive),
            subtree(tree! { context = u8; always_success }),
        }
    };
    tree.tick(context);
}

fn main() {}
