mod document;
mod elements;
mod live;
mod models;
#[cfg(feature = "import")]
mod palette;
mod ports;

pub use document::xml;
pub use live::groot2_tree;
#[cfg(feature = "import")]
pub use palette::Palette;
