use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            repeat(0) { condition(|ok| *ok) },
            retry(-1) { condition(|ok| *ok) },
            retry(2.5) { condition(|ok| *ok) },
            repeat(5000000000) { condition(|ok| *ok) },
            recovery(retries = forever) { condition(|ok| *ok), condition(|ok| *ok) },
            parallel(success = 3, failure = 0) { condition(|ok| *ok), condition(|ok| *ok) },
            parallel_all(failure = 1 + 1) { condition(|ok| *ok), condition(|ok| *ok) },
        }
    };
    tree.tick(context);
}

fn main() {}
