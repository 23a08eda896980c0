//! The screen on which a world is played. `screen` owns the parts, and each part its own state.

mod actions;
mod bars;
mod canvas;
mod chat;
mod dialogs;
mod editor;
mod escape;
mod games;
mod inspector;
mod jobs;
mod keys;
mod labels;
mod notices;
mod overview;
mod painter;
mod presence;
mod quiet_period;
mod rewind;
mod screen;
mod subscription;
#[cfg(test)]
mod tests;
mod timeline;
mod toasts;
mod tool_options;
mod track;
mod transport;
mod world;

pub(super) use {screen::PlayScreen, world::World};
