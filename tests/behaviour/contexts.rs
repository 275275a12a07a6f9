use std::time::Duration;

use bt_core::prelude::*;

struct View<'a> {
    health: &'a mut u32,
    arm: Arm<'a>,
}

struct Arm<'a> {
    swings: &'a mut u32,
}

impl Clock for View<'_> {
    fn now(&self) -> Duration {
        Duration::from_secs((*self.health).into())
    }
}

struct Heal;

impl Action<View<'_>> for Heal {
    fn tick(&mut self, view: &mut View<'_>) -> Status {
        *view.health += 1;
        Status::Success
    }

    fn halt(&mut self, _: &mut View<'_>) {}
}

fn swing() -> impl for<'a> Tree<Arm<'a>> {
    tree! { context = Arm<'_>; effect(|arm| *arm.swings += 1) }
}

fn fight() -> impl for<'a> Tree<View<'a>> {
    tree! {
        context = View<'_>;
        sequence {
            condition(|v| *v.health > 0),
            condition(|v: &View<'_>| *v.health < 9),
            hysteresis(|v| *v.health, on = 5, off = 8),
            repeat(|v| *v.health / 9 + 1) { action(Heal) },
            timeout(5s) { action(|_| Status::Success, halt = |v| *v.health = 0) },
            switch(|v| *v.health) { 0 => always_failure, _ => subtree(swing(), context = |v| &mut v.arm) },
            future(|v| { let health = *v.health; async move { health } }, halt = |_| (), done = |v, old| *v.health = old.pow(2)),
            future(|_| async {}, halt = |_| ()),
        }
    }
}

#[test]
fn a_borrowed_context_can_be_rebuilt_for_each_tick() {
    let (mut tree, mut health, mut swings) = (fight(), 1, 0);
    for _ in 0..2 {
        assert_eq!(tree.tick(&mut View { health: &mut health, arm: Arm { swings: &mut swings } }), Status::Success);
    }
    assert_eq!((health, swings), (25, 2));
}

#[test]
fn one_typed_closure_stands_in_for_the_context_line() {
    let mut tree = tree! { sequence { condition(|name: &String| name.is_empty()), effect(|name| name.push('x')) } };
    let mut name = String::new();
    assert_eq!([tree.tick(&mut name), tree.tick(&mut name)], [Status::Success, Status::Failure]);
}

#[test]
fn the_context_may_be_generic() {
    fn bump<T: AsMut<[u8]>>() -> impl Tree<T> {
        tree! { context = T; effect(|bytes| bytes.as_mut()[0] += 1) }
    }
    let mut bytes = [1];
    bump().tick(&mut bytes);
    assert_eq!(bytes, [2]);
}

#[test]
fn a_lock_guard_coerces_to_the_context() {
    let shared = std::sync::Mutex::new(1u8);
    tree! { context = u8; effect(|n| *n += 1) }.tick(&mut shared.lock().unwrap());
    assert_eq!(shared.into_inner().unwrap(), 2);
}

#[test]
fn actions_and_clocks_work_through_pointers() {
    use bt_tests::{Act, World};
    let (mut borrowed, boxed): (_, Box<dyn Action<World>>) = (Act(0), Box::new(Act(1)));
    let tree = tree! { context = World; parallel { action(&mut borrowed), action(boxed) } };
    crate::assert_trace(tree, &["tick 0: +a0 a0=R +a1 a1=R -> R", "halt: !a0 !a1"]);

    let mut time = Duration::from_secs(3);
    assert_eq!([Clock::now(&&time), Clock::now(&Box::new(time)), Clock::now(&&mut time)], [Duration::from_secs(3); 3]);
}

#[test]
fn a_clone_of_a_running_tree_is_running_and_can_change_threads() {
    use bt_tests::{Act, World};
    let mut tree = tree! { context = World; sequence { action(Act(0)), action(Act(1)) } };
    tree.tick(&mut World::answering("SR"));
    let shared = &tree;
    std::thread::scope(|scope| {
        scope.spawn(|| crate::assert_trace(shared.clone(), &["tick 0: a1=R -> R", "halt: !a1"]));
    });
    assert_eq!(format!("{tree:?}"), r#"Tree { root: "sequence", phase: Running, .. }"#);
}

#[test]
fn a_field_is_reached_without_a_visitor_unless_the_context_borrows() {
    struct Owned {
        count: u32,
    }
    struct Counter<'a>(&'a mut u32);
    struct Borrowed<'a> {
        counter: Counter<'a>,
    }
    let has_no_visitor = |name: &str| name.contains("ToField");

    let inner = tree! { context = u32; effect(|count| *count += 1) };
    let mut owned = tree! { context = Owned; subtree(inner, context = |r| &mut r.count) };
    let mut context = Owned { count: 0 };
    owned.tick(&mut context);
    assert!(has_no_visitor(std::any::type_name_of_val(&owned)));

    let inner = tree! { context = Counter; effect(|counter| *counter.0 += 1) };
    let mut borrowed = tree! { context = Borrowed; subtree(inner, context = |r| &mut r.counter) };
    for expected in [2, 3] {
        borrowed.tick(&mut Borrowed { counter: Counter(&mut context.count) });
        assert_eq!(context.count, expected);
    }
    assert!(!has_no_visitor(std::any::type_name_of_val(&borrowed)));
}
