//! `bt-syntax`, as a library.

mod conflicts;
mod findings;
mod manual;
mod mutation;
mod soundness;

use proc_macro2::TokenStream;

/// What `bt_core::tree!` would pass on.
fn call(tree: &str) -> TokenStream {
    format!("bt_core; {tree}").parse().unwrap()
}
