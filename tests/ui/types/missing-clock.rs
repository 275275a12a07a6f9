use bt_core::prelude::*;

struct Robot {
    battery: f32,
    mode: Option<u8>,
}

fn run(context: &mut Robot) {
    let mut tree = tree! {
        context = Robot;
        parallel_all {
            sequence { always_success, timeout(1s) { always_running } },
            sleep(1s),
        }
    };
    tree.tick(context);
}

fn main() {}
