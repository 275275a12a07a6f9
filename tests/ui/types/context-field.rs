use bt_core::prelude::*;

struct Robot {
    battery: f32,
    mode: Option<u8>,
}

fn run(context: &mut Robot) {
    let mut tree = tree! {
        context = Robot;
        parallel_all {
            condition(|r| r.batery > 0.2),
            sequnce { effect(|r| r.mod_e = None) },
        }
    };
    tree.tick(context);
}

fn main() {}
