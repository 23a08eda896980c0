//! Who is in a room, what they show each other, and what each is sent.

mod connections;
mod member;
mod names;
mod own_state;
mod past_views;
mod people;
mod presence;
mod publisher;
mod roster;
mod shared_state;

pub(crate) use member::JoinRequest;
pub(super) use member::Member;
pub(super) use people::{find_person, list_people};
pub(super) use roster::Members;
pub(crate) use shared_state::{SharedSent, SharedState};
