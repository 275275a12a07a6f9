use bt_core::{Children, Control, prelude::*};

struct Weighted<const N: usize>([u32; N]);

impl<const N: usize> Weighted<N> {
    fn new(weights: [u32; N]) -> Self {
        Self(weights)
    }
}

impl<C, const N: usize> Control<C> for Weighted<N> {
    fn tick(&mut self, children: &mut impl Children<C>) -> Status {
        children.tick(0)
    }
}

tree! { struct Pick; context = (); control(Weighted::new([3, 1])) { always_success, always_failure } }
tree! { struct Nap; context = impl Send; sleep(1s) }

fn main() {}
