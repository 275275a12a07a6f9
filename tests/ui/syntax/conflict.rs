use bt_core::prelude::*;

fn run(context: &mut bool) {
    let mut tree = tree! {
        context = bool;
        #[allow(all, conflict)]
        parallel_all {
            parallel { #[uses(base)] effect(|on| *on = true), #[uses(arm, base)] "back": always_running },
            reactive_fallback { #[uses(base)] "dodge": always_failure, #[uses(base)] "cruise": always_running },
            priority { #[uses(base)] condition(|on| *on) => always_running, _ => #[uses(base)] "cruise": always_running },
            #[uses] always_success,
            #[uses("base")] always_success,
            #[usess(base)] always_success,
        }
    };
    tree.tick(context);
}

fn main() {}
