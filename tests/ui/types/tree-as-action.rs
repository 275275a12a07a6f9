use bt_core::prelude::*;

fn dock() -> impl Tree<u32> {
    tree! { always_running }
}

fn main() {
    tree! { context = u32; action(dock()) };
}
