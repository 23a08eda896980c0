//! What every request may use, and what a server does besides answering them.

pub(crate) mod classes;
pub(crate) mod gallery;
mod queries;
pub(crate) mod starters;
mod state;
mod worlds;

pub(crate) use state::App;
