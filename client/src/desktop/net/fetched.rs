//! An answer that a screen asks for once.

use anyhow::Result;
use eframe::egui::{Context, Ui};

use super::task::Task;
use crate::desktop::widgets;

pub(crate) struct Fetched<T> {
    task: Option<Task<Result<T>>>,
    answer: Option<Result<T>>,
}

impl<T: Send + 'static> Fetched<T> {
    pub(crate) fn start(ctx: &Context, ask: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self { task: Some(Task::start(ctx, ask)), answer: None }
    }

    pub(crate) fn get(&mut self) -> Option<&T> {
        self.answer = Task::finish(&mut self.task).or(self.answer.take());
        self.answer.as_ref()?.as_ref().ok()
    }

    /// Until it is there, says that it is on its way or why it failed.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> Option<&T> {
        self.get();
        match &self.answer {
            Some(Ok(answer)) => return Some(answer),
            Some(Err(error)) => widgets::failure(ui, Some(&format!("{error:#}"))),
            None => widgets::note(ui, "Loading…"),
        }
        None
    }
}
