//! Lifepool's server: it ticks shared worlds, stores them, and streams them to their players.

mod access;
mod app;
mod cluster;
mod config;
mod content;
mod follower;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod http;
mod limits;
mod registry;
mod room;
mod server;
mod store;
mod stream;
mod util;

pub use config::{Config, Limits, Network};
pub use server::Server;
pub use store::{backup, migrate, restore};
// For the command line, and not part of the public interface.
#[doc(hidden)]
pub use content::{campaign, identification};
