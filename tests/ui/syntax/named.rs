use bt_core::prelude::*;

tree! { struct NoContext; condition(|ok| *ok) }
tree! { struct Generic<T; context = bool; always_success }
tree! { struct Untyped(speed); context = bool; always_success }
tree! { struct Open context = bool; always_success }
tree! { struct; context = bool; always_success }

tree! {
    #[derive(Clone)]
    struct Unknown;
    context = bool;
    parallel_all {
        action(make_drive()),
        action(Mode::Fast(1)),
        action(DRIVE),
        subtree(search()),
        future(|_| async {}, halt = |_| ()),
    }
}

fn run(context: &mut bool) {
    NoContext::new().tick(context);
    Unknown::new().clone().tick(context);
}

fn main() {}
