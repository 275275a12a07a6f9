//! Wide and heavy trees, which `dispatch` compiles in other ways than small ones.

use std::sync::LazyLock;

use bt_core::prelude::*;
use bt_tests::spec::{self, Spec};
use bt_tests::{Act, Ask, BoxedTree, Lease, Referee, Rogue, Tenant, World, assemble, commands, seeded};
use proptest::prelude::*;

include!(concat!(env!("OUT_DIR"), "/large.rs"));

static LARGE: LazyLock<Vec<Spec>> = LazyLock::new(spec::large_samples);

/// Mostly one result, so that runs reach the last child.
fn leaning_choices() -> impl Strategy<Value = Vec<u8>> {
    (0..2u8).prop_flat_map(|result| proptest::collection::vec(prop_oneof![2 => Just(result), 1 => 0..60u8], 600))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn each_behaves_as_its_nodes_do_apart(index in 0..LARGE.len(), choices in leaning_choices(), commands in commands()) {
        let (mut whole, mut pieces) = (large_trees()[index](), assemble(&LARGE[index]));
        let (mut one, mut other) = (World::new(choices.clone()), World::new(choices));
        for command in commands {
            prop_assert_eq!(command.run(&mut whole, &mut one, None), command.run(&mut pieces, &mut other, None));
            prop_assert_eq!(one.take_calls(), other.take_calls());
        }
    }

    #[test]
    fn each_keeps_the_halting_promise(index in 0..LARGE.len(), choices in leaning_choices(), commands in commands()) {
        Referee::watch(&mut large_trees()[index](), &mut World::new(choices), commands);
    }
}
