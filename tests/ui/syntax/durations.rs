use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            sleep(30),
            sleep(30 s),
            sleep(30sec),
            sleep(4hz),
            sleep(-1s),
            sleep("1s"),
            sleep(2 * 30s),
            sleep(forever),
            sleep(1e30h),
            rate(4) { always_running },
            rate(0hz) { always_running },
        }
    };
    tree.tick(context);
}

fn main() {}
