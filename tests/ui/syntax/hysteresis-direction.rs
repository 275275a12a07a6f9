use bt_core::prelude::*;

fn main() {
    let (limit, band) = (80.0, 0.0);
    tree! { context = f32; hysteresis(|heat| *heat, on = limit, off = limit - band) };
    tree! { context = f32; hysteresis(|heat| *heat, on = 80.0, off = |heat| *heat - 5.0) };
    tree! { context = f32; hysteresis(|heat| *heat, on_above = limit, off_above = limit - band) };
    tree! { context = f32; hysteresis(|heat| *heat) };
}
