use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! { context: bool; condition(|ok| *ok) };
    tree.tick(context);
    let mut tree = tree! { context = bool, condition(|ok| *ok) };
    tree.tick(context);
    let mut tree = tree! { context = ; always_success };
    tree.tick(context);
    let mut tree = tree! { #[allow(all)] context = bool; always_success };
    tree.tick(context);
}

fn main() {}
