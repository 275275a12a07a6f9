use bt_core::prelude::*;

struct Robot {
    battery: u32,
}

fn is_docked(robot: &Robot) -> bool {
    robot.battery == 100
}

fn main() {
    let mut robot = Robot { battery: 9 };
    tree! { sequence { condition(|r| r.battery > 1), effect(|r| r.battery = 2) } }.tick(&mut robot);
    tree! { condition(|r| is_docked(r) && r.battery > 1) }.tick(&mut robot);
}
