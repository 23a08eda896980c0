//! The selection's cells and other patterns, hovering over the world until they are placed.

use anyhow::Result;
use eframe::egui::{Pos2, pos2};
use lifepool_client::protocol::{Area, Figure, Paste, Size, Stamp};

use super::subscription::can_be_copied;
use super::{Play, middle_of};
use crate::desktop::net::Pending;
use crate::desktop::view::{GhostView, Orientation};

pub(super) struct Floating {
    /// A lifted selection has none until the server has read it.
    pub(super) stamp: Option<(Stamp, GhostView)>,
    reading: Option<Pending<Result<Stamp>>>,
    /// It was put down before it was read.
    is_placed: bool,
    upright: Area,
    /// Where it was lifted from, which is emptied when it is put down.
    pub(super) origin: Option<Area>,
    /// It stays in hand, to be put down again.
    repeats: bool,
    pub(super) orientation: Orientation,
    /// It turns about this, so four turns bring it back to where it was.
    pub(super) middle: Pos2,
}

impl Floating {
    fn over(upright: Area) -> Self {
        let (stamp, reading, is_placed, origin, repeats, orientation) = Default::default();
        Self {
            stamp,
            reading,
            is_placed,
            upright,
            origin,
            repeats,
            orientation,
            middle: middle_of(upright),
        }
    }

    pub(super) fn area(&self) -> Area {
        let Size { width, height } = self.orientation.size_of(self.upright);
        let start = |middle: f32, length: u32| (middle - length as f32 / 2.0 + 0.5).floor() as i32;
        Area { x: start(self.middle.x, width), y: start(self.middle.y, height), width, height }
    }

    pub(super) fn view(&self) -> Option<GhostView> {
        let (_, view) = self.stamp.as_ref()?;
        Some(GhostView { area: self.area(), orientation: self.orientation, ..view.clone() })
    }

    /// Goes with the pointer, but stays inside the world if it can.
    pub(super) fn follow(&mut self, to: Pos2, world: Size) {
        let inside = |at: f32, length: u32, room: u32| {
            let half = length as f32 / 2.0;
            if length > room { at } else { at.clamp(half, room as f32 - half) }
        };
        if self.origin.is_none() {
            let Area { width, height, .. } = self.area();
            self.middle =
                pos2(inside(to.x, width, world.width), inside(to.y, height, world.height));
        }
    }
}

impl Play {
    /// It appears at the pointer, or else in the middle of the view.
    pub(super) fn hold(&mut self, stamp: Stamp, repeats: bool) {
        let mut floating = Floating { repeats, ..Floating::over(stamp.ghost.area) };
        floating.stamp = Some(self.with_view(stamp));
        floating.follow(self.focal_point(), self.seen.replica.size());
        (self.floating, self.marked) = (Some(floating), None);
    }

    fn with_view(&self, stamp: Stamp) -> (Stamp, GhostView) {
        let view = GhostView::new(&self.desk.ctx, &stamp.ghost, &self.colors);
        (stamp, view)
    }

    /// The selection's cells as they are on show. If there are none, the player is told.
    pub(super) fn selected_rle(&mut self) -> Option<String> {
        let area = self.selection()?;
        if !self.seen.replica.knows(area) {
            self.toasts.warn(match can_be_copied(area) {
                true => "Those cells are still on their way. Try again.",
                false => "That is too much to copy or move. Select less, or export it.",
            });
            return None;
        }
        let rle = self.seen.replica.excerpt(area, &self.seen.palette);
        if rle.is_none() {
            self.toasts.warn("There is nothing in the selection.");
        }
        rle
    }

    /// Makes the selection float, and tells whether something floats then. The world is not changed.
    pub(super) fn lift(&mut self) -> bool {
        if let Some((origin, rle)) = self.selection().zip(self.selected_rle()) {
            let api = self.api.clone();
            let reading = Some(Pending::start(&self.desk.ctx, move || api.stamp(rle.as_bytes())));
            self.floating =
                Some(Floating { reading, origin: Some(origin), ..Floating::over(origin) });
            self.marked = None;
        }
        self.floating.is_some()
    }

    pub(super) fn finish_lifting(&mut self) {
        match self.floating.as_mut().and_then(|floating| Pending::finish(&mut floating.reading)) {
            Some(Ok(stamp)) => {
                let stamp = self.with_view(stamp);
                let Some(floating) = &mut self.floating else { return };
                floating.stamp = Some(stamp);
                if floating.is_placed {
                    self.place();
                }
            }
            Some(Err(error)) => {
                self.toasts.warn(error);
                self.dismiss();
            }
            None => {}
        }
    }

    pub(super) fn place(&mut self) {
        let Some(floating) = &mut self.floating else { return };
        let Some((stamp, _)) = &floating.stamp else {
            floating.is_placed = true;
            return;
        };
        let (area, origin, repeats) = (floating.area(), floating.origin, floating.repeats);
        let Orientation { flip, turns } = floating.orientation;
        let paste = Paste::builder().pattern(&stamp.pattern).at([area.x, area.y]);
        let paste = paste.flip(flip).turns(turns).replace(self.tools.replace).build();
        let erase = origin.map(|area| Figure::Erase { area, outside: false });
        self.draw(erase.into_iter().chain([Figure::Paste(paste)]).collect());
        self.floating.take_if(|_| !repeats);
        self.marked = origin.map(|_| area);
    }

    /// A lifted selection is a selection again.
    pub(super) fn dismiss(&mut self) {
        self.marked = self.floating.take().and_then(|floating| floating.origin).or(self.marked);
    }

    pub(super) fn turn(&mut self, turn: fn(Orientation) -> Orientation) {
        self.lift();
        if let Some(floating) = &mut self.floating {
            floating.orientation = turn(floating.orientation);
        }
    }

    pub(super) fn erase_selection(&mut self, outside: bool) {
        self.draw(
            self.selection().map(|area| Figure::Erase { area, outside }).into_iter().collect(),
        );
    }

    pub(super) fn copy(&mut self, cuts: bool) {
        let Some(rle) = self.selected_rle() else { return };
        self.desk.ctx.copy_text(rle);
        if cuts { self.erase_selection(false) } else { self.toasts.tell("copied the selection") }
    }
}
