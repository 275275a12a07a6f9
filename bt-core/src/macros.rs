/// Builds a [`Tree`](crate::Tree) from the keywords in [`nodes`](crate::nodes).
///
/// ```
/// use bt_core::prelude::*;
///
/// struct Door { open: bool, pushes: u32 }
///
/// fn enter() -> impl Tree<Door> {
///     tree! {
///         context = Door;
///         fallback {
///             condition(|door| door.open),
///             "push it": retry(3) { effect(|door| { door.pushes += 1; door.open }) },
///         }
///     }
/// }
///
/// assert_eq!(enter().tick(&mut Door { open: false, pushes: 0 }), Status::Running);
/// ```
///
/// - A node is a keyword, then its arguments in `( )`, then its children in `{ }` or `< >`. The
///   root may be any node, a leaf too.
/// - `"label":` names a node, and `#[allow(..)]` lifts a check for it and all beneath it.
/// - `context = T;` types the closures and checks each leaf where it stands. It is optional, and
///   may borrow: `context = View<'_>;`.
/// - Closures capture as usual: write `move |r| ..` when the tree outlives the variable.
/// - A count or duration is a literal (`3`, `forever`, `250ms`, `1.5s`, `2min`, `4hz`), an
///   expression evaluated when the tree is built, or a closure over the context that is read each
///   time the node starts. Counts are `u32`. The units are `ns`, `us`, `ms`, `s`, `min` and `h`,
///   and `hz` for `rate`.
/// - One call holds up to 36 levels, and a node up to 255 children or arms. Through nested subtrees,
///   rustc's default recursion limit allows a path of about 120 levels, a subtree counting as two or three.
/// - rustfmt leaves the inside of a tree as you typed it.
///
/// # Named trees
///
/// A `struct` line gives the tree a type that can be a field or an ECS component. Its `new` is not
/// `const`, so a `static` needs a cell that is filled at run time.
///
/// ```
/// use bt_core::prelude::*;
///
/// tree! {
///     /// Counts up to a limit.
///     #[derive(Clone, Debug)]
///     pub struct Count(limit: u32);
///     context = u32;
///     sequence { condition(|n| *n < limit), effect(|n| *n += 1) }
/// }
///
/// let mut count: Count = Count::new(1);
/// let mut n = 0;
/// assert_eq!(count.tick(&mut n), Status::Success);
/// assert_eq!(count.tick(&mut n), Status::Failure);
/// ```
///
/// - It needs `context = T;`, and takes no generic parameters.
/// - A leaf's type is read from `Type`, `Type(..)`, `Type { .. }` or `Type::function(..)`. For
///   anything else, name it: `action::<Drive<f32>>(make_drive())`.
/// - Closures take no space. The tree holds one clone of each parameter that they mention, which they all
///   share and may change. A closure that mentions one inside a macro call moves it out and back at each
///   call, so keep a large array out of there.
/// - Its subtrees are named trees too, and it cannot hold a `future`.
/// - It can derive `Clone`, `Debug`, and whatever ignores the fields, such as Bevy's `Component`.
#[macro_export]
macro_rules! tree {
    ($($tree:tt)*) => {
        $crate::engine::tree! { $crate; $($tree)* }
    };
}

/// rustc's notes on a mistake in a tree show this path.
pub mod engine {
    pub use bt_macros::tree;
}
