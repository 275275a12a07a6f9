use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            sequence { condition(|ok| *ok) condition(|ok| *ok) },
            sequence { condition(|ok| *ok); condition(|ok| *ok) },
            sequence [ condition(|ok| *ok) ],
            sequence { condition(|ok| *ok).negate() },
            sequence { condition(|ok| *ok) => always_running },
        }
    };
    tree.tick(context);
    let mut tree = tree! { sequence < always_success };
    tree.tick(context);
    let mut tree = tree! { always_success, always_success };
    tree.tick(context);
    let mut tree = tree! {  };
    tree.tick(context);
}

fn main() {}
