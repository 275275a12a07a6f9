//! A value is dropped when its run ends, however it ends.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use bt_core::prelude::*;
use bt_tests::{Act, Ask, Lease, Rogue, Tenant, World};

/// How many leases are alive after each call: `t` for a tick, `h` for a halt.
fn alive(mut tree: impl Tree<World>, mut world: World, calls: &str) -> Vec<isize> {
    let mut total = 0;
    let call = |letter| {
        let call = AssertUnwindSafe(|| if letter == 't' { _ = tree.tick(&mut world) } else { tree.halt(&mut world) });
        total += Lease::counting(|| catch_unwind(call).is_ok()).1;
        total
    };
    calls.chars().map(call).collect()
}

fn leasing() -> impl Tree<World> {
    tree! { context = World; with(_lease: Lease = |_| 0.into()) { always_running } }
}

#[test]
fn by_a_halt_of_a_subtree_that_needs_no_part_for_it() {
    let tree =
        tree! { context = World; reactive_sequence { condition(Ask(0)), subtree(leasing(), context = |w| w.part(0)) } };
    assert_eq!(alive(tree, World::answering("SFS"), "ttth"), [1, 0, 1, 0]);
}

#[test]
fn by_the_halt_after_a_panic() {
    let mut world = World::answering("RR");
    world.panics_at = vec![2];
    let tree = tree! { context = World; parallel { subtree(leasing()), for_each(_item: Lease = |_, _| Some(0.into())) { action(make = |_| Tenant::new(0)) } } };
    assert_eq!(alive(tree, world, "tth"), [3, 3, 0]);
}

#[test]
fn an_action_that_was_made_goes_with_its_halt_and_stays_through_a_suspension() {
    let made = || tree! { context = World; action(make = |_| Tenant::new(0)) };
    assert_eq!(alive(made(), World::answering("R"), "th"), [1, 0]);
    assert_eq!(alive(tree! { resumable { subtree(made()) } }, World::answering("RS"), "tht"), [1, 1, 0]);
}

#[test]
fn when_a_suspended_run_is_given_up() {
    let by_a_guard = tree! { context = World; resumable { priority { condition(Ask(0)) => always_running, _ => subtree(leasing()) } } };
    assert_eq!(alive(by_a_guard, World::answering("FS"), "tht"), [1, 1, 0]);
    let with_an_outer_value = tree! { context = World; with(_outer: () = |_| ()) { resumable { subtree(leasing()) } } };
    assert_eq!(alive(with_an_outer_value, World::default(), "th"), [1, 0]);
}

#[test]
fn when_a_suspension_makes_it_start_over() {
    let among_steps =
        tree! { context = World; resumable { finally(|_| ()) { sequence { action(Act(0)), subtree(leasing()) } } } };
    assert_eq!(alive(among_steps, World::default(), "tht"), [1, 0, 1]);
    // It ticks its child once, and answers Running.
    assert_eq!(
        alive(tree! { resumable { decorator(Rogue(0)) { subtree(leasing()) } } }, World::new([1, 0, 0, 2]), "th"),
        [1, 0]
    );
}

#[test]
fn inner_values_go_first_and_each_before_the_cleanup_above_it() {
    struct Noted(char, Rc<RefCell<String>>);

    impl Drop for Noted {
        fn drop(&mut self) {
            self.1.borrow_mut().push(self.0);
        }
    }

    let mut tree = tree! {
        context = Rc<RefCell<String>>;
        finally(|log| log.borrow_mut().push('~')) {
            with(_outer: Noted = |log| Noted('o', log.clone())) {
                with(_inner: Noted = |log| Noted('i', log.clone())) { action(|_| Status::Running, halt = |log| log.borrow_mut().push('!')) }
            }
        }
    };
    let mut log = Rc::default();
    tree.tick(&mut log);
    tree.halt(&mut log);
    assert_eq!(*log.borrow(), "!io~");
}
