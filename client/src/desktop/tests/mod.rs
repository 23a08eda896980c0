//! The interface, driven through its accessibility tree against a real server.

mod connecting;
mod editing;
mod games;
mod history;
mod hosting;
mod kinds_of_world;
mod on_this_computer;
mod patterns;
mod profile_file;
mod proxied;
mod remembering;
mod scripted;
mod slips;
mod support;
mod together;
