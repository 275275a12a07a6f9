//! Takes the place of `future` where there is no allocator, to say so.

use core::marker::PhantomData;

use crate::nodes::always_running;

#[diagnostic::on_unimplemented(
    message = "a `future` is boxed, so it needs the feature `alloc` of `bt-core`",
    label = "needs an allocator",
    note = "add `features = [\"alloc\"]`; or run the async code as a task of its own, and watch it from an `action`"
)]
pub trait HasAllocator<Unknown> {}

pub struct Node;

impl Node {
    #[expect(clippy::new_ret_no_self, reason = "the rest of the tree is still checked")]
    pub fn new<Make, F, Halt, Done, Unknown>(_: Make, _: PhantomData<F>, _: Halt, _: Done) -> always_running::Node
    where
        Self: HasAllocator<Unknown>,
    {
        always_running::Node::new()
    }
}
