use bt_core::prelude::*;

fn main() {
    let _ = tree! { context = std::time::Duration; #[deny(starves)] reactive_fallback { invert { sleep(1s) }, always_running } };
    let _ = tree! { context = std::time::Duration; #[deny(may_restart)] reactive_sequence { action(|_| Status::Running, halt = |_| {}), always_running } };
    let _ = tree! { context = std::time::Duration; #[deny(fleeting_guard)] priority { cooldown(1s) { always_success } => always_running } };
    let _ = tree! { context = std::time::Duration; #[deny(lost_success)] round_robin(wrap_around = false) { always_failure, always_success } };
    let _ = tree! { context = std::time::Duration; #[deny(stale_memory)] repeat(2) { resumable { always_success } } };
    let _ = tree! { context = std::time::Duration; #[deny(everything)] always_success };
}
