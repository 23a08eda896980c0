//! The interface, driven through its accessibility tree against a real server.

mod connecting;
mod editing;
mod history;
mod patterns;
mod remembering;
mod support;
mod together;
