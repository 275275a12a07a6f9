//! The replay page, over HTTP.

mod http;
mod options;
mod server;

pub use options::Live;
pub use server::start;
