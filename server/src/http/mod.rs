//! HTTP and WebSockets, from the listener to each route.

mod body;
mod challenges;
mod classes;
mod copies;
mod error;
mod extract;
mod following;
mod gallery;
mod gate;
mod gif_export;
mod hello;
mod host_names;
mod hosting;
mod jobs;
mod json_cells;
mod large_answers;
mod link_preview;
mod listener;
mod matches;
mod named_rules;
mod openapi;
mod operating;
mod pages;
mod patterns;
mod public_url;
mod relay;
mod router;
mod routing;
mod rules;
mod shared_writer;
mod socket;
mod species_names;
mod updates;
mod workbench;
mod worlds;

pub(crate) use listener::serve;
