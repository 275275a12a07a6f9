//! What users see when a tree is wrong. `TRYBUILD=overwrite` rewrites the `.stderr` files: read them.

#[test]
fn the_macro_explains_each_mistake() {
    trybuild::TestCases::new().compile_fail("ui/syntax/*.rs");
}

#[rustversion::attr(not(stable(1.95)), ignore = "these files hold the wording of rustc 1.95")]
#[test]
fn rustc_blames_the_leaf() {
    trybuild::TestCases::new().compile_fail("ui/types/*.rs");
}
