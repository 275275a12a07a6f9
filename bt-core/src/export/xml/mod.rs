mod document;
mod elements;
mod ports;

pub use document::xml;
