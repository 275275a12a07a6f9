use std::fmt::Write;
use std::time::Duration;

use bt_core::describe::Describe;
use bt_core::prelude::*;
use bt_tests::{Act, Ask, Rogue, World};

use crate::assert_trace;

#[derive(Clone)]
struct Unit;

#[derive(Clone)]
struct Fields<T> {
    inner: T,
}

impl Condition<World> for Unit {
    fn check(&mut self, world: &World) -> bool {
        world.ask(7)
    }
}

impl<T: Condition<World>> Condition<World> for Fields<T> {
    fn check(&mut self, world: &World) -> bool {
        self.inner.check(world)
    }
}

impl Unit {
    fn build() -> Self {
        Self
    }
}

fn asked(world: &World) -> bool {
    world.ask(8)
}

fn once(_: &World) -> u32 {
    1
}

tree! {
    /// Every way to give a leaf.
    #[derive(Clone, Debug)]
    pub(crate) struct Leaves(first: Act, id: u32);
    context = World;
    sequence {
        action(first),
        action(bt_tests::Act(id)),
        condition(Unit),
        condition(Unit::build()),
        condition(Fields::<Ask> { inner: Ask(id + 1) }),
        condition::<Fields<Unit>>(Fields { inner: Unit }),
        repeat(once) { condition(asked) },
        decorator(Rogue(0)) { always_success },
    }
}

#[test]
fn a_leafs_type_is_read_from_its_syntax() {
    struct Holder {
        tree: Leaves,
    }
    let holder = Holder { tree: Leaves::new(Act(0), 1) };
    assert_trace(holder.tree.clone(), &["tick 0: +a0 a0=S +a1 a1=S c7=S c7=S c2=S c7=S c8=S +n0 ~n0 -> S"]);
    assert!(format!("{:?}", holder.tree).starts_with("Leaves"));
}

#[derive(Default)]
struct Desk {
    page: String,
    mode: String,
    level: f32,
    now: Duration,
}

impl Clock for Desk {
    fn now(&self) -> Duration {
        self.now
    }
}

/// A closure must see the parameter, not this.
#[expect(dead_code)]
fn word() {}

tree! {
    struct Append(mut word: String, times: u32);
    context = String;
    repeat(times) { effect(|page| { page.push_str(&word); word.push('!'); }) }
}

tree! {
    struct Clerk(word: String, limit: f32, pause: Duration, id: u32);
    context = Desk;
    sequence {
        hysteresis(|desk| desk.level, on_below = limit, off_above = limit + 1.0),
        sleep(pause),
        delay(|_| pause) { subtree(Append::new(word.clone(), 1), context = |desk| &mut desk.page) },
        switch(|desk| desk.mode.as_str()) {
            mode if mode == word => always_failure,
            _ => action(|desk| write!(desk.page, " {word} {id:02} {}", limit + 1.0).is_ok().into(), halt = |desk| desk.page.clear()),
        },
        effect(|desk| {
            let Fields { inner } = Fields { inner: id };
            let id = id + inner;
            let limit = |limit: u32| limit + id;
            for word in limit(1)..limit(2) {
                write!(desk.page, " {word}").unwrap();
            }
            if matches!(word.len(), length if length > 0 && !pause.is_zero()) {
                return false;
            }
            true
        }),
    }
}

#[test]
fn closures_see_the_parameters_that_they_mention() {
    let (mut tree, mut desk) = (Clerk::new("hi".into(), 1.0, Duration::ZERO, 3), Desk::default());
    assert_eq!([tree.tick(&mut desk), tree.tick(&mut desk)], [Status::Success; 2]);
    assert_eq!(desk.page, "hi hi 03 2 7hi! hi 03 2 7");
    desk.mode = "hi".into();
    assert_eq!(tree.tick(&mut desk), Status::Failure);
    assert_eq!(tree.nodes().filter(|node| node.kind() == "effect").count(), 2);
}

tree! {
    struct Shadowed(id: u64);
    context = u64;
    sequence { condition(|id| *id > 0), effect(|total| if let Some(id) = total.checked_add(1) { *total = id }), condition(|_| id > 0) }
}

#[test]
fn a_closure_takes_no_space() {
    assert_eq!(size_of::<Shadowed>(), 2 * 8, "the parameter, and a padded byte each for the root and the sequence");
    assert_eq!(Shadowed::new(0).tick(&mut 1), Status::Failure);
}

struct View<'a>(&'a mut String);

tree! {
    struct Borrowing;
    context = View<'_>;
    sequence { condition(|view| view.0.len() < 2), subtree(Append::new("a".into(), 1), context = |view| view.0) }
}

tree! {
    #[cfg(any())]
    struct Borrowing;
    context = Missing;
    always_success
}

#[test]
fn a_named_tree_takes_a_borrowed_context() {
    let (mut tree, mut page) = (Borrowing::new(), String::new());
    while tree.tick(&mut View(&mut page)) == Status::Success {}
    assert_eq!(page, "aa!");
}
