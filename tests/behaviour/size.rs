//! What a tree stores. These are facts of its type, not measurements.

use std::time::Duration;

use bt_core::prelude::*;

#[test]
fn closures_that_capture_nothing_take_no_space() {
    let tree = tree! { context = f32; sequence { condition(|v| *v > 0.5), effect(|v| *v = 0.0), hysteresis(|v| *v, on = 1.0, off = -1.5) } };
    assert_eq!(size_of_val(&tree), 3, "a byte each for the root, the sequence and the hysteresis");
}

#[test]
fn literals_live_in_the_type() {
    let (count, duration) = (3, Duration::from_secs(1));
    assert_eq!(
        size_of_val(&tree! { retry(3) { always_failure } }) + 4,
        size_of_val(&tree! { retry(count) { always_failure } })
    );
    assert_eq!(size_of_val(&tree! { sleep(1s) }) + size_of::<Duration>(), size_of_val(&tree! { sleep(duration) }));
}

/// A pointer anywhere inside would raise the alignment.
#[test]
fn a_tree_holds_no_pointer() {
    tree! { struct Named; context = u8; run_once { effect(|n| *n += 1) } }
    let tree = tree! {
        context = u8;
        priority {
            condition(|n| *n > 0) => retry(|n| u32::from(*n)) { action(|_| Status::Running, halt = |_| ()) },
            _ => parallel { subtree(Named::new()), subtree(tree! { always_success }, context = |n| n) },
        }
    };
    assert!(align_of_val(&tree) < align_of::<&u8>());
    // A timer is aligned as a pointer is, but leaves no room for one.
    assert_eq!(size_of_val(&tree! { timeout(1s) { always_running } }), size_of::<(Duration, u8)>());
}
