//! All that waits for the network. It runs on other threads, which wake the window.

mod api;
mod fetched;
mod joining;
mod session;
mod task;
mod throttle;
mod thumbnails;

pub(super) use {
    api::*, fetched::Fetched, session::*, task::Task, throttle::Throttle, thumbnails::Thumbnails,
};
