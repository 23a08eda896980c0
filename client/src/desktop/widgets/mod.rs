//! Controls that look like the web client's.

mod button;
mod forms;
mod panels;
mod theme;

pub(super) use {button::*, forms::*, panels::*, theme::*};
