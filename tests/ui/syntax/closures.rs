use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        parallel_all {
            action(|_| Status::Running),
            future(|_| async {}),
            future(async {}, halt = |_| ()),
            future(async |_| (), halt = |_| ()),
            future(|_| async { 1 }, halt = |_| (), done = |_| ()),
            condition(|| true),
            condition(|ok: &mut bool| *ok),
            effect(|_: &bool| ()),
            control(|_| 0) { condition(|ok| *ok) },
        }
    };
    tree.tick(context);
}

fn main() {}
