use bt_core::prelude::*;

struct Robot {
    battery: f32,
    mode: Option<u8>,
}

fn run(context: &mut Robot) {
    let mut tree = tree! {
        context = Robot;
        parallel_all {
            condition(|r| { r.battery = 0.0; true }),
        }
    };
    tree.tick(context);
}

fn main() {}
