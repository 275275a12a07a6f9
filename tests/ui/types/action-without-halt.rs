use bt_core::prelude::*;

struct Robot {
    battery: f32,
    mode: Option<u8>,
}

struct Drive;

impl Action<Robot> for Drive {
    fn tick(&mut self, _: &mut Robot) -> Status {
        Status::Running
    }
}

fn run(context: &mut Robot) {
    let mut tree = tree! {
        context = Robot;
        parallel_all {
            action(Drive),
        }
    };
    tree.tick(context);
}

fn main() {}
