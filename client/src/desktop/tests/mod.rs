//! The interface, driven through its accessibility tree against a real server.

mod connecting;
mod editing;
mod games;
mod history;
mod hosting;
mod patterns;
mod profile_file;
mod proxied;
mod remembering;
mod scripted;
mod slips;
mod support;
mod together;
