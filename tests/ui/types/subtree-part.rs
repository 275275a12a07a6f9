use bt_core::prelude::*;

struct Robot {
    battery: f32,
    mode: Option<u8>,
}

fn run(context: &mut Robot) {
    let mut tree = tree! {
        context = Robot;
        parallel_all {
            subtree(tree! { context = u8; always_success }, context = |r| &mut r.battery),
        }
    };
    tree.tick(context);
}

fn main() {}
