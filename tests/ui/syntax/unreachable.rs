use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            fallback { force_success { condition(|ok| *ok) }, condition(|ok| *ok), condition(|ok| *ok) },
            sequence { invert { fallback { condition(|ok| *ok), repeat(2) { always_success } } }, condition(|ok| *ok) },
            sequence { keep_running_until_failure { condition(|ok| *ok) }, condition(|ok| *ok) },
            round_robin { repeat(forever) { always_success }, condition(|ok| *ok) },
            if_then_else { always_success, condition(|ok| *ok), condition(|ok| *ok) },
            priority { always_success => always_running, condition(|ok| *ok) => always_running, _ => always_running },
            parallel(success = 1, failure = 1) { condition(|ok| *ok), always_running },
            try_catch { force_success { condition(|ok| *ok) }, condition(|ok| *ok) },
            recovery(retries = 0) { condition(|ok| *ok), condition(|ok| *ok) },
        }
    };
    tree.tick(context);
}

fn main() {}
