//! Controls that look like the web client's.

mod button;
mod double_click;
mod figures;
mod forms;
mod panels;
mod theme;

pub(super) use {button::*, double_click::*, figures::*, forms::*, panels::*, theme::*};
