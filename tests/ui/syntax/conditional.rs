use bt_core::prelude::*;

fn main() {
    let _ = tree! { #[cfg(all())] always_success };
    let _ = tree! { sequence { #[cfg] always_success } };
    let _ = tree! { invert { #[cfg(any())] always_success } };
    let _ = tree! { sequence { #[cfg(all())] sequnce { always_success } } };
}
