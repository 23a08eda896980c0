//! The selected area, and a pattern that floats over the world until it is placed.

use anyhow::Result;
use eframe::egui::Pos2;
use lifepool_protocol::{Area, Figure, Paste, Stamp, common::area};

use super::placement::Placement;
use crate::desktop::net::Task;
use crate::desktop::play::{jobs::Pattern, subscription::can_be_copied, world::World};
use crate::desktop::render::{GhostView, Orientation};

#[derive(Default)]
pub(crate) struct Selection {
    marked: Option<Area>,
    floating: Option<Floating>,
}

struct Floating {
    placement: Placement,
    /// A lifted selection has none until the server has read it.
    stamp: Option<(Stamp, GhostView)>,
    reading: Option<Task<Result<Stamp>>>,
    /// It was put down before it was read.
    is_placed: bool,
    origin: Option<Area>,
    /// It stays in hand, to be put down again.
    repeats: bool,
}

impl Floating {
    fn over(area: Area) -> Self {
        let (stamp, reading, is_placed, origin, repeats) = Default::default();
        Self { placement: Placement::over(area), stamp, reading, is_placed, origin, repeats }
    }
}

fn with_ghost(world: &World, stamp: Stamp) -> Option<(Stamp, GhostView)> {
    let ghost = GhostView::new(world.ctx(), &stamp.ghost, world.colors());
    Some((stamp, ghost))
}

impl Selection {
    /// Always inside the world, also after that has shrunk.
    pub(crate) fn area(&self, world: &World) -> Option<Area> {
        area::overlap(self.marked?, world.area())
    }

    /// Gives what was marked before.
    pub(super) fn mark(&mut self, area: Option<Area>) -> Option<Area> {
        std::mem::replace(&mut self.marked, area)
    }

    pub(crate) fn floating_area(&self) -> Option<Area> {
        Some(self.floating.as_ref()?.placement.area())
    }

    pub(super) fn placement(&mut self) -> Option<&mut Placement> {
        Some(&mut self.floating.as_mut()?.placement)
    }

    /// Where what floats was lifted from, which is emptied when it is put down.
    pub(super) fn origin(&self) -> Option<Area> {
        self.floating.as_ref()?.origin
    }

    pub(crate) fn stamp(&self) -> Option<&Stamp> {
        Some(&self.floating.as_ref()?.stamp.as_ref()?.0)
    }

    pub(super) fn ghost(&self) -> Option<GhostView> {
        let Floating { placement, stamp, .. } = self.floating.as_ref()?;
        let ghost = stamp.as_ref()?.1.clone();
        Some(GhostView { area: placement.area(), orientation: placement.orientation, ..ghost })
    }

    pub(super) fn hold(&mut self, world: &World, pattern: &Pattern) {
        let (stamp, repeats) = (with_ghost(world, *pattern.stamp.clone()), pattern.repeats);
        let floating = Floating { stamp, repeats, ..Floating::over(pattern.stamp.ghost.area) };
        *self = Self { marked: None, floating: Some(floating) };
    }

    /// A lifted selection has a place of its own, so only a pattern goes with the pointer.
    pub(super) fn follow(&mut self, world: &World, to: Pos2) {
        if let Some(floating) = self.floating.as_mut().filter(|it| it.origin.is_none()) {
            floating.placement.follow(to, world.replica.size());
        }
    }

    /// The selected cells as they are on show. If there are none, the player is told.
    pub(crate) fn to_rle(&self, world: &World) -> Option<String> {
        let area = self.area(world)?;
        let problem = match world.replica.knows(area) {
            true if let Some(rle) = world.replica.excerpt(area, &world.palette) => {
                return Some(rle);
            }
            true => "There is nothing in the selection.",
            false if can_be_copied(area) => "Those cells are still on their way. Try again.",
            false => "That is too much to copy or move. Select less, or export it.",
        };
        world.toasts.warn(problem);
        None
    }

    /// Makes the selection float, without changing the world. Gives what floats then.
    pub(super) fn lift(&mut self, world: &World) -> Option<&mut Placement> {
        if self.floating.is_none() {
            let (origin, rle) = self.area(world).zip(self.to_rle(world))?;
            let api = world.api();
            let reading = Some(Task::start(world.ctx(), move || api.stamp(rle.as_bytes())));
            let floating = Floating { reading, origin: Some(origin), ..Floating::over(origin) };
            *self = Self { marked: None, floating: Some(floating) };
        }
        self.placement()
    }

    /// Tells whether the server has now read cells that were waiting to be put down.
    pub(super) fn finish_lifting(&mut self, world: &World) -> bool {
        let Some(floating) = &mut self.floating else { return false };
        match Task::finish(&mut floating.reading) {
            Some(Ok(stamp)) => {
                floating.stamp = with_ghost(world, stamp);
                return floating.is_placed;
            }
            Some(Err(error)) => {
                world.toasts.warn(error);
                self.dismiss();
            }
            None => {}
        }
        false
    }

    /// Gives the figures that put down what floats, or nothing while it is being read.
    pub(super) fn place(&mut self, replace: bool) -> Option<Vec<Figure>> {
        let floating = self.floating.as_mut()?;
        floating.is_placed = true;
        let (area, origin) = (floating.placement.area(), floating.origin);
        let Orientation { flip, turns } = floating.placement.orientation;
        let paste = Paste::builder().pattern(&floating.stamp.as_ref()?.0.pattern);
        let paste = paste.at([area.x, area.y]).flip(flip).turns(turns).replace(replace).build();
        let erase = origin.map(|area| Figure::Erase { area, outside: false });
        self.floating.take_if(|it| !it.repeats);
        self.marked = origin.map(|_| area);
        Some(erase.into_iter().chain([Figure::Paste(paste)]).collect())
    }

    /// A lifted selection is a selection again. Tells whether anything floated.
    pub(super) fn dismiss(&mut self) -> bool {
        self.marked = self.origin().or(self.marked);
        self.floating.take().is_some()
    }
}
