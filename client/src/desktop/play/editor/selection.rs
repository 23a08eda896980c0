//! The selected area, and a pattern that floats over the world until it is placed.

use anyhow::Result;
use lifepool_protocol::{Area, Figure, Paste, Stamp, common::area};

use super::{draft::Step, patch::Patch, placement::Placement, shift};
use crate::desktop::net::Task;
use crate::desktop::play::{jobs::Pattern, world::World};
use crate::desktop::render::{Cell, GhostView, Orientation, Point};

/// Longer RLE would not fit into a request beside other figures, so the server has to hold it.
const LONGEST_RLE: usize = 32 * 1024;

#[derive(Default)]
pub(crate) struct Selection {
    marked: Option<Area>,
    floating: Option<Floating>,
}

struct Floating {
    placement: Placement,
    ghost: GhostView,
    content: Content,
}

enum Content {
    /// If it `repeats`, it stays in hand, to be put down again.
    Pattern { stamp: Box<Stamp>, repeats: bool },
    Lifted {
        patch: Patch,
        /// What to paste. A large selection has none until the server has read it.
        pattern: Option<String>,
        reading: Option<Task<Result<Stamp>>>,
        /// It was put down before it was read.
        is_placed: bool,
    },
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

    /// The box goes along with a move that is undone or redone, unless another has been marked.
    pub(super) fn move_box(&mut self, from: Area, to: Area) {
        self.marked = self.marked.map(|it| if area::overlap(it, from).is_some() { to } else { it });
    }

    pub(super) fn follow_resize(&mut self, world: &World, by: Cell) {
        self.marked = self.marked.map(|area| shift::area(area, by));
        self.placement().into_iter().for_each(|it| it.follow_resize(by, world.area()));
    }

    pub(crate) fn floating_area(&self) -> Option<Area> {
        Some(self.floating.as_ref()?.placement.area())
    }

    pub(super) fn placement(&mut self) -> Option<&mut Placement> {
        Some(&mut self.floating.as_mut()?.placement)
    }

    /// Where what floats was lifted from, which is emptied when it is put down.
    pub(super) fn source(&self) -> Option<Area> {
        self.floating.as_ref()?.placement.source()
    }

    /// The pattern in hand, unless its cells are known and have been turned.
    pub(crate) fn stamp(&self) -> Option<&Stamp> {
        let Floating { placement, content, .. } = self.floating.as_ref()?;
        let Content::Pattern { stamp, .. } = content else { return None };
        (placement.orientation == Orientation::default() || stamp.ghost.scale != 1).then_some(stamp)
    }

    /// The cells that float, as they lie now.
    pub(super) fn floating_cells(&self) -> Option<Patch> {
        let Floating { placement, content, .. } = self.floating.as_ref()?;
        let turned = |patch: &Patch| patch.turned(placement.orientation, placement.area());
        match content {
            Content::Lifted { patch, .. } => Some(turned(patch)),
            Content::Pattern { stamp, .. } => (stamp.ghost.scale == 1).then(|| {
                let mut patch = Patch::empty(stamp.ghost.area);
                patch.lay_over(&stamp.ghost);
                turned(&patch)
            }),
        }
    }

    pub(super) fn ghost(&self) -> Option<GhostView> {
        let Floating { placement, ghost, .. } = self.floating.as_ref()?;
        Some(ghost.moved(placement.area(), placement.orientation))
    }

    pub(super) fn hold(&mut self, world: &World, Pattern { stamp, repeats, .. }: &Pattern) {
        let ghost = GhostView::new(world.ctx(), &stamp.ghost, world.colors());
        let content = Content::Pattern { stamp: stamp.clone(), repeats: *repeats };
        let placement = Placement::over(stamp.ghost.area);
        *self = Self { marked: None, floating: Some(Floating { placement, ghost, content }) };
    }

    /// A lifted selection has a place of its own, so only a pattern goes with the pointer.
    pub(super) fn follow(&mut self, world: &World, to: Point) {
        if let Some(placement) = self.placement().filter(|it| it.source().is_none()) {
            placement.follow(to, world.area());
        }
    }

    /// Makes the selected cells float, without changing the world.
    pub(super) fn lift(&mut self, world: &World, patch: Patch) {
        let Some(cells) = patch.bounds() else { return };
        let placement = Placement::lifted(patch.area, cells, world.area());
        let ghost = GhostView::new(world.ctx(), &patch.ghost(), world.colors());
        let (rle, api) = (patch.to_rle(&world.palette), world.api());
        let (pattern, reading) = match rle.len() {
            ..=LONGEST_RLE => (Some(rle), None),
            _ => (None, Some(Task::start(world.ctx(), move || api.stamp(rle.as_bytes())))),
        };
        let content = Content::Lifted { patch, pattern, reading, is_placed: false };
        *self = Self { marked: None, floating: Some(Floating { placement, ghost, content }) };
    }

    /// Tells whether cells that were put down before they were read can go now.
    pub(super) fn finish_lifting(&mut self, world: &World) -> bool {
        let content = self.floating.as_mut().map(|it| &mut it.content);
        let Some(Content::Lifted { pattern, reading, is_placed, .. }) = content else {
            return false;
        };
        match Task::finish(reading) {
            Some(Ok(stamp)) => *pattern = Some(stamp.pattern),
            Some(Err(error)) => {
                world.toasts.warn(error);
                self.dismiss();
                return false;
            }
            None => {}
        }
        pattern.is_some() && std::mem::take(is_placed)
    }

    /// Gives the step that puts down what floats, or nothing while it is being read.
    pub(super) fn step_to_place(&mut self, world: &World, replace: bool) -> Option<Step> {
        let Floating { placement, content, .. } = self.floating.as_mut()?;
        let pattern = match content {
            Content::Pattern { stamp, .. } => &stamp.pattern,
            Content::Lifted { pattern, is_placed, .. } => {
                *is_placed = pattern.is_none();
                pattern.as_ref()?
            }
        };
        let (area, source) = (placement.area(), placement.source());
        let Orientation { flip, turns } = placement.orientation;
        let paste = Paste::builder().pattern(pattern).at([area.x, area.y]);
        let paste = Figure::Paste(paste.flip(flip).turns(turns).replace(replace).build());
        let erase = source.map(|area| Figure::Erase { area, outside: false });
        let figures = erase.into_iter().chain([paste]).collect();
        Some(Step { figures, origin: world.origin(), moved: source.map(|from| [from, area]) })
    }

    /// That step was taken.
    pub(super) fn placed(&mut self, world: &World) {
        let stays = |it: &Floating| matches!(it.content, Content::Pattern { repeats: true, .. });
        let Some(Floating { placement, .. }) = self.floating.take_if(|it| !stays(it)) else {
            return;
        };
        self.marked = placement.source().map(|_| placement.area());
        if placement.is_cut_off() {
            world.toasts.warn(
                "Some cells did not fit into the world, and were cut off. Undo brings them back.",
            );
        }
    }

    /// A lifted selection is a selection again. Tells whether anything floated.
    pub(super) fn dismiss(&mut self) -> bool {
        self.marked = self.source().or(self.marked);
        self.floating.take().is_some()
    }
}
