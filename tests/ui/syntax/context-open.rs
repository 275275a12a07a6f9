use bt_core::prelude::*;

trait Agent {
    fn is_well(&self) -> bool;
}

tree! { struct Erased; context = dyn Agent; condition(|agent| agent.is_well()) }
tree! { #[const_new(always)] struct Early; context = bool; always_success }

fn main() {
    let _ = tree! { context = dyn Agent + Send; condition(|agent| agent.is_well()) };
    let _ = tree! { context = impl Agent; condition(|agent| agent.is_well()) };
}
