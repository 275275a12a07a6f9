//! The leaves, against `rclpy` on Fast DDS. `tests/run` sets that up.

mod actions;
mod failures;
#[rustfmt::skip]
mod fibonacci;
mod localhost;
mod others;
mod server;
mod settings;
