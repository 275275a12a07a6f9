use dyn_clone::{DynClone, clone_trait_object};

use super::DynTree;

/// A [`DynTree`] that can be cloned, as for a rollback: `Box<dyn CloneTree<C>>` is a tree, and is `Clone`. Needs the
/// feature `alloc`.
///
/// Every tree that is `Clone` implements it. Add `+ Send` or `+ Sync` as needed. For a borrowed context, the box of a
/// `dyn for<'a> CloneTree<View<'a>>` is not `Clone`, but the `dyn-clone` crate's `clone_box` copies it.
///
/// ```
/// use bt_core::{CloneTree, prelude::*};
///
/// let mut tree: Box<dyn CloneTree<()>> = Box::new(tree! { repeat(2) { always_success } });
/// tree.tick(&mut ());
/// let mut earlier = tree.clone();
/// assert_eq!(tree.tick(&mut ()), Status::Success);
/// assert_eq!(earlier.tick(&mut ()), Status::Success);
/// ```
pub trait CloneTree<C>: DynTree<C> + DynClone {}

impl<C, T: DynTree<C> + Clone> CloneTree<C> for T {}

clone_trait_object!(<C> CloneTree<C>);
