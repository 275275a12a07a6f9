//! What every bonsai-bt contestant shares.

use bonsai_bt::{BT, Behavior, Event};
use bt_core::Status;

#[derive(Clone, Copy)]
pub enum Leaf {
    Check(usize),
    Work(usize),
}

pub type Tree = BT<Leaf, ()>;

pub fn work(index: usize) -> Behavior<Leaf> {
    Behavior::Action(Leaf::Work(index))
}

pub fn guarded(sensor: usize, body: Behavior<Leaf>) -> Behavior<Leaf> {
    Behavior::Sequence(vec![Behavior::Action(Leaf::Check(sensor)), body]).memory(false)
}

pub fn reactive_fallback(children: impl IntoIterator<Item = Behavior<Leaf>>) -> Behavior<Leaf> {
    Behavior::Select(children.into_iter().collect()).memory(false)
}

#[inline]
pub fn tick(tree: &mut Tree, mut leaf: impl FnMut(Leaf) -> Status) -> bool {
    if tree.is_finished() {
        tree.reset_bt();
    }
    let result = tree.tick(&Event::zero_dt_args(), &mut |arguments, ()| match leaf(*arguments.action) {
        Status::Success => (bonsai_bt::Success, arguments.dt),
        Status::Failure => (bonsai_bt::Failure, arguments.dt),
        Status::Running => bonsai_bt::RUNNING,
    });
    result.is_some()
}
