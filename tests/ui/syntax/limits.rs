use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { invert { always_success } } } } } } } } } } } } } } } } } } } } } } } } } } } } } } } } } } } } };
    tree.tick(context);
    let mut tree = tree! {
        sequence {
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
            always_success, always_success, always_success, always_success, always_success, always_success, always_success, always_success,
        }
    };
    tree.tick(context);
}

fn main() {}
