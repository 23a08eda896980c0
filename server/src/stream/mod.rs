//! Streams a grid to many clients, each at the pace of its link. It knows nothing of rooms.

mod broadcast;
mod client;
mod feed;
mod flow;
mod link;
mod outbox;
mod round;
mod subscription;
mod writes;

pub(crate) use broadcast::{Broadcast, FRAME_INTERVAL};
pub(crate) use client::ClientStream;
pub(crate) use link::{Link, LinkEvent, LinkId, kind_of};
pub(crate) use outbox::{Inbox, Outbox, channel};
pub(crate) use round::{PastScene, Round, Shown};
pub(crate) use subscription::Subscription;
pub(crate) use writes::{DirectWriter, Written};
