use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            sequnce { condition(|ok| *ok) },
            selector { condition(|ok| *ok) },
            ReactiveFallback { condition(|ok| *ok) },
            RetryUntilSuccessful(3) { condition(|ok| *ok) },
            sequence_with_memory { condition(|ok| *ok) },
            Timeout(30s) { always_running },
            prioirty { condition(|ok| *ok) => always_running },
            MoveTo::new(1, 2),
            |ok| *ok,
            "label" always_success,
            label: always_success,
            42,
        }
    };
    tree.tick(context);
}

fn main() {}
