use bt_core::prelude::*;
use std::time::Duration;

fn main() {
    tree! { context = Duration; resumable { finally(|_| ()) { sequence { effect(|_| ()), timeout(10s) { always_running } } } } };
}
