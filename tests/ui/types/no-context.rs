use bt_core::prelude::*;

struct Drive;

fn main() {
    tree! { sequence { always_success, retry(3) { action(Drive) } } }.tick(&mut 0);
}
