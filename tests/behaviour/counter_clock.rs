use std::time::Duration;

use bt_core::CounterClock;
use bt_core::prelude::*;

#[test]
fn a_timeout_across_the_wrap_takes_its_time() {
    let start = u32::MAX - 1_700_000;
    let (mut tree, mut clock) = (tree! { timeout(1800s) { always_running } }, CounterClock::<1000, 32>::new(start));
    let has_fired = |seconds: &u32| {
        clock.update(start.wrapping_add(seconds * 1000));
        !tree.tick(&mut clock).is_running()
    };
    assert_eq!((0..4000).find(has_fired), Some(1800));
}

/// In uneven steps of up to a whole wrap.
fn assert_exact<const HERTZ: u32, const BITS: u32>(reading_at: fn(u32) -> u32) {
    let (mut clock, mut total) = (CounterClock::<HERTZ, BITS>::new(reading_at(0)), 0u128);
    for step in 0..1000u32 {
        total += u128::from(if step % 9 == 0 { u32::MAX } else { step.wrapping_mul(2_654_435_761) } >> (32 - BITS));
        clock.update(reading_at((total % (1 << 32)).try_into().unwrap()));
        assert_eq!(clock.now().as_nanos(), total * Duration::from_secs(1).as_nanos() / u128::from(HERTZ));
    }
}

#[test]
fn it_is_exact_for_any_rate_and_width_and_for_a_counter_that_counts_down() {
    assert_exact::<1000, 32>(|count| count);
    assert_exact::<32_768, 16>(|count| count % (1 << 16));
    assert_exact::<{ u32::MAX }, 32>(|count| count);
    assert_exact::<12_500_000, 24>(|count| !(0x00FF_FFFF - count % (1 << 24)));
}
