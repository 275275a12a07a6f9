//! Prints the bytes of each tree. It is a program of its own, so that its counting allocator slows no timing.

use bt_benches::{BHV, BONSAI, OURS, Plain, crowd, mission, reactive};
use bt_core::tree;

/// The value's own bytes and those it holds on the heap.
fn bytes<T>(build: impl FnOnce() -> T) -> u64 {
    let mut value = None;
    let heap = allocation_counter::measure(|| value = Some(build())).bytes_current;
    heap.unsigned_abs() + size_of::<T>() as u64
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

fn main() {
    let rows = [
        ("steady", OURS, bytes(reactive::tree::<Plain, 0>)),
        ("steady", BHV, bytes(reactive::bhv_tree::<Plain>)),
        ("steady", BONSAI, bytes(reactive::bonsai_tree)),
        ("mission", OURS, bytes(mission::tree::<Plain>)),
        ("a named tree of six nodes around a `u32`", OURS, bytes(|| Watch::new(1))),
        ("crowd agent, with its context", OURS, bytes(|| (crowd::tree::<Plain>(), crowd::Agent::<Plain>::new(0)))),
        ("crowd agent, with its context", BONSAI, bytes(|| (crowd::bonsai_tree(), crowd::Agent::<Plain>::new(0)))),
    ];
    for (tree, library, bytes) in rows {
        println!("{tree}\t{library}\t{bytes}");
    }
}
