use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            priority { action(|_| Status::Running, halt = |_| ()) => always_running },
            while_do_else { invert { sequence { condition(|ok| *ok), always_running } }, always_running, always_running },
            priority { retry(2) { condition(|ok| *ok) } => always_running, _ => always_running },
        }
    };
    tree.tick(context);
}

fn main() {}
