//! A module for each command.

mod attached;
pub(crate) mod backup;
pub(crate) mod challenges;
mod common;
mod config_file;
pub(crate) mod health;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
pub(crate) mod identify;
mod input;
pub(crate) mod migrate;
mod network;
mod output;
mod progress;
pub(crate) mod rules;
pub(crate) mod run;
pub(crate) mod serve;
mod serve_options;
pub(crate) mod values;
