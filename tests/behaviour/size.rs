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
    assert!(align_of_val(&tree! { timeout(Duration::MAX) { always_running } }) < align_of::<&u8>());
}

#[test]
fn a_named_tree_holds_its_fields_timers_and_counts_and_two_bytes_a_node() {
    struct Drive(#[expect(dead_code)] u32);

    impl Action<Duration> for Drive {
        fn tick(&mut self, _: &mut Duration) -> Status {
            Status::Running
        }

        fn halt(&mut self, _: &mut Duration) {}
    }

    tree! {
        struct Watch(limit: u32);
        context = u32;
        reactive_fallback {
            reactive_sequence { condition(|n| *n > limit), effect(|n| *n = limit) },
            condition(|n| *n == limit),
            action(|n| (*n < limit).into(), halt = |n| *n = limit),
        }
    }
    tree! {
        struct Route;
        context = Duration;
        sequence { action(Drive(1)), action(Drive(2)), action(Drive(3)), action(Drive(4)), action(Drive(5)) }
    }
    tree! {
        struct Patient;
        context = Duration;
        fallback { condition(|now| now.is_zero()), retry(3) { cooldown(1s) { timeout(2s) { action(Drive(1)) } } } }
    }
    let (field, count, timer) = (size_of::<u32>(), size_of::<u32>(), size_of::<Duration>());
    assert!(size_of::<Watch>() <= field + 2 * 6);
    assert!(size_of::<Route>() <= 5 * field + 2 * 6);
    assert!(size_of::<Patient>() <= field + count + 2 * timer + 2 * 6);
}
