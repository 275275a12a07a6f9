use bt_core::prelude::*;

fn run(context: &mut std::time::Duration) {
    let mut tree = tree! {
        context = std::time::Duration;
        parallel_all {
            rate(1hz) { always_running },
            pipeline_sequence { invert { rate(1hz) { always_failure } } },
            timeout(1s) { sequence { always_success, effect(|_| ()) } },
        }
    };
    tree.tick(context);
}

fn main() {}
