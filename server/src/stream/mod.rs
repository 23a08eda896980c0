//! Streams a grid to many clients, each at the pace of its link. It knows nothing of rooms.

mod broadcast;
mod client;
mod feed;
mod flow;
mod latest_event;
mod outbox;
mod round;
mod subscription;

pub(crate) use broadcast::{Broadcast, FRAME_INTERVAL};
pub(crate) use client::ClientStream;
pub(crate) use latest_event::LatestEvent;
pub(crate) use outbox::{Inbox, Outbox, channel};
pub(crate) use round::{PastScene, Round};
pub(crate) use subscription::Subscription;
