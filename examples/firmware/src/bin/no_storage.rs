//! This must not compile: without an allocator, a future that is not `Unpin` needs `storage`. `.ci/firmware` reads the error.

#![no_std]
#![no_main]

pub fn wait() -> impl bt_core::Tree<()> {
    bt_core::tree! { context = (); future(|_| async {}, halt = |_| ()) }
}

use firmware as _;
