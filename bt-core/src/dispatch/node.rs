//! One node: its logic, with its children.

use bt_macros::tick_path;

use super::children::Children;
use super::family::Family;
use super::tuning;
use crate::model::Event;
use crate::protocol::{Answer, AnyLink, Entry, Forget, Link, Logic, Memory, Search, Shape};

#[tick_path]
pub fn tick<C, L>(
    logic: &mut impl Logic<C, L>,
    children: &mut impl Children<C, L>,
    entry: Entry,
    context: &mut C,
    locals: &mut L,
    link: impl Link,
) -> Answer {
    link.report(Event::Tick);
    let answer = logic.tick(entry, context, &mut Family { children, locals, link: link.past(1) });
    link.report(|node| match answer {
        Answer::Success | Answer::Failure | Answer::Running => Event::Result(node, answer.status()),
        Answer::Skipped => Event::Skipped(node),
    });
    answer
}

/// Follows the running branches down. The node must be running.
#[tick_path]
#[inline]
pub fn halt<C, L, All: Children<C, L>>(
    logic: &mut impl Logic<C, L>,
    children: &mut All,
    context: &mut C,
    locals: &mut L,
    link: impl Link,
) {
    link.report(Event::Halt);
    logic.each_running(All::TRAITS.count, |child| tuning::halt(children, child, context, locals, link.past(1)));
    logic.halted();
    logic.end(context, locals);
}

/// The same, for a node that owes no end.
pub fn stand_down(logic: &mut impl Memory, children: &mut impl Shape, link: AnyLink<'_>) {
    if let Some(link) = link {
        link.report(Event::Halt);
    }
    logic.each_running(children.__siblings(), |child| children.__stand_down(child, link.map(|link| link.past(1))));
    logic.halted();
}

/// See [`Children::settle`].
#[inline]
pub fn settle<C, L, All: Children<C, L>>(
    logic: &mut impl Logic<C, L>,
    children: &mut All,
    context: &mut C,
    locals: &mut L,
    link: impl Link,
) {
    children.settle(0, context, locals, link.past(1), &nothing);
    if logic.owes_end() {
        // A parent's halt would have had to be reported before its children's.
        if All::TRAITS.count == 0 {
            link.report(Event::Halt);
        }
        logic.end(context, locals);
    }
}

#[tick_path]
fn nothing(_: usize, _: impl Link) {}

#[tick_path]
pub fn forget(logic: &mut impl Memory, children: &mut impl Shape, what: Forget) {
    children.__forget(what);
    logic.forget(what);
}

pub fn search(children: &impl Shape, search: &mut Search) {
    if search.enters(1 + children.__size()) {
        children.__search(search);
    }
}
