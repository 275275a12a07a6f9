use bt_core::prelude::*;

fn run(context: &mut std::time::Duration) {
    let mut tree = tree! {
        context = std::time::Duration;
        parallel_all {
            reactive_sequence { sleep(1s), always_running },
            reactive_sequence { sequence { delay(1s) { always_success } }, always_running },
            reactive_sequence { yielding_sequence { always_success, always_success }, always_success, always_running },
        }
    };
    tree.tick(context);
}

fn main() {}
