mod document;
mod elements;
mod models;
#[cfg(feature = "import")]
mod palette;
mod ports;

pub use document::xml;
#[cfg(feature = "import")]
pub use palette::Palette;
