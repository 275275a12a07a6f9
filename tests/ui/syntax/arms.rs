use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            priority { condition(|ok| *ok), _ => always_running },
            priority { _ => always_running, condition(|ok| *ok) => always_running },
            priority { _ always_running },
            switch(|ok| *ok) { condition(|ok| *ok) },
            switch(*context) { _ => always_running },
        }
    };
    tree.tick(context);
}

fn main() {}
