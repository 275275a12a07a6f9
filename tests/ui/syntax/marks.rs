use bt_core::prelude::*;

fn main() {
    let _ = tree! { context = u32; sequence { #[latch] always_success, always_running } };
    let _ = tree! { context = u32; priority { condition(|n| *n > 0) => always_running, #[latch] _ => always_running } };
    let _ = tree! { context = u32; sequence { #[background] always_success, always_running } };
    let _ = tree! { context = u32; parallel { #[background] always_running } };
    let _ = tree! { context = u32; parallel { #[backgrond] always_running, always_success } };
    let _ = tree! { context = u32; parallel(success = 2) { #[background] always_running, always_success } };
    let _ = tree! { context = u32; utility(margin = "wide") { |_| 1.0 => always_running } };
    let _ = tree! { context = u32; utility { always_running } };
    let _ = tree! { context = u32; random { 1 => always_running } };
    let _ = tree! { context = u32; random(|n| *n) { 0.5 => always_running } };
}
