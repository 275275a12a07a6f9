use bt_core::prelude::*;

struct Robot {
    battery: f32,
}

fn run(robot: &mut Robot) {
    tree! { context = Robot; sequence { condition(|r| r. > 0.2), effect(|r| { let = r.battery; }) } }.tick(robot);
}

fn main() {}
