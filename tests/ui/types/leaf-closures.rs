use bt_core::prelude::*;

struct Robot {
    battery: f32,
    mode: Option<u8>,
}

fn run(context: &mut Robot) {
    let mut tree = tree! {
        context = Robot;
        parallel_all {
            condition(|r| r.battery),
            action(|_| true, halt = |_| ()),
            effect(|_| "1".parse::<u8>()),
            condition(|text: &String| text.is_empty()),
            hysteresis(|r| r.battery, on = 1, off = 2.0),
            future(|_| 1, halt = |_| ()),
            future(|_| async { 1u8 }, halt = |_| ()),
        }
    };
    tree.tick(context);
}

fn main() {}
