//! The server, through real sockets and real processes.
#![allow(clippy::panic, clippy::unwrap_used)]

mod api;
mod bad_clients;
mod client_programs;
mod cluster;
mod commands;
mod crashes;
mod databases;
mod editing;
mod formats;
mod library;
mod limits;
mod moderation;
mod operating;
mod other_sites;
mod patterns;
mod playing;
mod rewind;
mod roles;
mod rules;
mod saves;
mod storage;
mod streaming;
mod support;
mod undo;
mod windows;
