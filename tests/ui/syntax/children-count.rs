use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            sequence {},
            fallback,
            invert { condition(|ok| *ok), condition(|ok| *ok) },
            if_then_else { condition(|ok| *ok) },
            recovery(retries = 1) { condition(|ok| *ok) },
            try_catch { condition(|ok| *ok) },
            priority {},
            always_success { condition(|ok| *ok) },
            sequence(condition(|ok| *ok), condition(|ok| *ok)),
        }
    };
    tree.tick(context);
}

fn main() {}
