use bt_core::prelude::*;

const LIMIT: f32 = 1.0;

fn run(context: &mut f32) {
    let mut tree = tree! {
        context = f32;
        parallel_all {
            hysteresis(|v| *v, on = 1.0, off = 1.00),
            hysteresis(|v| *v, on = -0.5, off = -5e-1),
            hysteresis(|v| *v, on = LIMIT, off = LIMIT),
        }
    };
    tree.tick(context);
}

fn main() {}
