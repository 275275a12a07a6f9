//! This file's lines end in CRLF.

use bt_core::describe::Describe;
use bt_core::prelude::*;

#[test]
fn crlf_changes_nothing() {
    assert!(include_bytes!("crlf.rs").ends_with(b"\r\n"));
    let tree = tree! {
        context = u8; // a comment
        "two
lines": condition(|n| {
            *n > 1
        })
    };
    let root = tree.nodes().next().unwrap();
    assert_eq!((root.name(), root.source()), ("two\nlines", "condition(|n| { *n > 1 })"));
}
