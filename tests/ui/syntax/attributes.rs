use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            #[allow(unreachble)] fallback { always_success, condition(|ok| *ok) },
            #[allow(dead_code)] condition(|ok| *ok),
            #[allow] condition(|ok| *ok),
            #[inline] condition(|ok| *ok),
            #[allow(all)] fallback { always_success, #[deny(unreachable)] condition(|ok| *ok) },
        }
    };
    tree.tick(context);
}

fn main() {}
