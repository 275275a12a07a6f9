//! From files to elements.

mod document;
mod project;

pub use document::{Attribute, Element, is_attribute_name};
pub use project::{Definition, File, Flow, Model, ModelPort, Project};
