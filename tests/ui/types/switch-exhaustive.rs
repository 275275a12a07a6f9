use bt_core::prelude::*;

struct Robot {
    battery: f32,
    mode: Option<u8>,
}

fn run(context: &mut Robot) {
    let mut tree = tree! {
        context = Robot;
        parallel_all {
            switch(|r| r.mode) { Some(_) => always_success },
        }
    };
    tree.tick(context);
}

fn main() {}
