use bt_core::prelude::*;

tree! { struct Feed(hopper: Vec<u8>); context = u8; effect(|dose| hopper.push(*dose)) }

fn main() {
    let mut doses = 0;
    let _ = tree! { context = u8; effect(move |_| { doses += 1; doses < 3 }) };
}
