//! A tree as text, or for other tools. Labels stay text in each format, whatever they hold.
//!
//! Each function but `description` returns a value to print, and all but `xml` need no allocator. For text with
//! statuses, print an `observe::Monitor`.

mod description;
mod diagram;
mod dot;
mod mermaid;
mod printer;
mod text;
#[cfg(feature = "xml")]
mod xml;

pub use description::description;
pub use dot::dot;
pub use mermaid::mermaid;
#[cfg(feature = "alloc")]
pub(crate) use text::TextLine;
pub use text::text;
#[cfg(all(feature = "import", feature = "xml"))]
pub use xml::Palette;
#[cfg(feature = "xml")]
#[doc(hidden)]
pub use xml::groot2_tree;
#[cfg(feature = "xml")]
pub use xml::xml;
