//! The server, through real sockets and real processes.
#![allow(clippy::panic, clippy::unwrap_used)]

mod api;
mod bad_clients;
mod commands;
mod playing;
mod streaming;
mod support;
