//! A whole tree, as users see it.

mod describe;
#[cfg(feature = "alloc")]
mod erased;
mod interface;

pub use describe::Describe;
#[cfg(feature = "alloc")]
pub use erased::DynTree;
pub use interface::Tree;
pub(crate) use interface::call_through;
