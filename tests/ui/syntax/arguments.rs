use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            parallel(sucess = 1) { condition(|ok| *ok) },
            parallel(success = 1, success = 1) { condition(|ok| *ok) },
            parallel(1) { condition(|ok| *ok) },
            parallel(success: 1) { condition(|ok| *ok) },
            repeat(times = 3) { condition(|ok| *ok) },
            repeat(1, 2) { condition(|ok| *ok) },
            repeat { condition(|ok| *ok) },
            recovery { condition(|ok| *ok), condition(|ok| *ok) },
            hysteresis(|_| 1, on = 1),
            invert(true) { condition(|ok| *ok) },
            sequence::<u8> { condition(|ok| *ok) },
            action::new(),
            condition(|ok| *ok &&),
        }
    };
    tree.tick(context);
}

fn main() {}
