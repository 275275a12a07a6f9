//! The leaves, against `rclpy` on Fast DDS. `tests/run` sets that up.

mod actions;
mod failures;
#[rustfmt::skip]
mod fibonacci;
mod handover;
mod localhost;
mod others;
mod panics;
mod server;
mod settings;
mod topics;
