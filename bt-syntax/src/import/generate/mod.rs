//! Writes the items of one imported tree. All but its struct are inside one `const _`, where `__import` names
//! `bt_core::support::import`. Text from the XML only ever becomes a string literal.

mod blackboard;
mod declarations;
mod layout;
mod nodes;
mod parts;
mod rows;
mod scripts;
mod sharing;
mod types;
mod users;
mod whole;
mod xml_only;

pub use types::type_named;
pub use whole::items;
