//! Serves this node's clients of a world that another node owns, from a copy of that world.
//!
//! They are members of the owner's room, which decides everything about them. But the cells and
//! the state that they share cross the link once, and their frames are made here.

mod actor;
mod client;
mod handle;
pub(crate) mod link;
mod mirror;
mod world;

pub(crate) use handle::{Follower, Followers, RemoteMembership};
