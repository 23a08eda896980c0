//! Plays a match's coming round for this player alone, as if the other team placed nothing.

use anyhow::Result;
use lifepool_protocol::{Ghost, common::area};

use crate::desktop::net::Task;
use crate::desktop::play::{painter::WorldPainter, world::World};
use crate::desktop::{render::filled_cells, widgets};

const FRAME_SECONDS: f64 = 0.04;

pub(super) struct LookAhead {
    fetching: Option<Task<Result<lifepool_protocol::LookAhead>>>,
    frames: Vec<Ghost>,
    began: f64,
    generation: usize,
}

impl LookAhead {
    pub(super) fn start(world: &World) -> Self {
        let api = world.api();
        let fetching = Some(Task::start(world.ctx(), move || api.look_ahead()));
        Self { fetching, frames: Vec::new(), began: 0.0, generation: 0 }
    }

    pub(super) fn update(&mut self, world: &World) -> Result<()> {
        let now = world.ctx().time();
        if let Some(answer) = Task::finish(&mut self.fetching) {
            (self.frames, self.began) = (answer?.frames, now);
        }
        // The last one stays on show.
        let last = self.frames.len().saturating_sub(1);
        self.generation = last.min(((now - self.began) / FRAME_SECONDS) as usize);
        if self.generation < last {
            world.ctx().request_repaint_after_secs(FRAME_SECONDS as f32);
        }
        Ok(())
    }

    pub(super) fn generation(&self) -> usize {
        self.generation
    }

    pub(super) fn frame(&self) -> Option<&Ghost> {
        self.frames.get(self.generation)
    }

    pub(super) fn paint(&self, on: &WorldPainter) {
        let Some(frame) = self.frame() else { return };
        on.fill(on.world.area(), 0, 1.0);
        filled_cells(frame)
            .for_each(|(cell, species)| on.fill(area::between(cell, cell), species, 1.0));
        on.border(on.world.area(), (2.0, widgets::PAST));
    }
}
