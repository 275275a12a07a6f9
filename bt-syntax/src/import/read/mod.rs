//! From files to elements.

mod document;
mod includes;
mod project;

pub use document::{Attribute, Element, is_attribute_name};
pub use includes::ROS_PREFIXES;
pub use project::{Definition, File, Flow, Model, ModelPort, Project};
