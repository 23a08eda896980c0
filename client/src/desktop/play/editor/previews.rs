//! What is on show before it is in the world: own strokes, the server's previews, and drafts.

use eframe::egui::Color32;
use lifepool_protocol::{Area, Draft, Figure, Ghost, Paint, Request, Scatter, Shape};

use super::{draft::fit_in_request, shift};
use crate::desktop::net::{Throttle, Ticket};
use crate::desktop::play::{painter::WorldPainter, world::World};
use crate::desktop::render::{Cell, GhostView};

const SHARE_MS: u64 = 120;
const REFRESH_MS: u64 = 300;

#[derive(Default)]
pub(super) struct Previews {
    /// What the latest request was for.
    asked: Vec<Figure>,
    latest_id: u32,
    /// However fast the figures change, one request is out at a time.
    is_waiting: bool,
    refresh: Throttle<u64>,
    ghost: Option<(Ghost, GhostView)>,
    shared: Throttle<Vec<Figure>>,
    drafts: Vec<(Draft, GhostView)>,
    /// What was drawn stays on show until the server has answered, or it would blink.
    strokes: Vec<(Ticket, Paint)>,
    landing: Vec<(Ticket, GhostView)>,
    /// What was drawn while the connection was down.
    unsent: Vec<(Ticket, Figure)>,
    /// Those that the ghosts were made with.
    colors: Vec<Color32>,
}

impl Previews {
    pub(super) fn reconnected(&mut self) {
        (self.asked, self.is_waiting, self.shared) = Default::default();
    }

    pub(super) fn predict(&mut self, ticket: Ticket, paint: Paint) {
        self.strokes.push((ticket, paint));
    }

    /// Keeps the ghosts on show until the server has answered, and any figures that are `unsent`.
    pub(super) fn keep(&mut self, ticket: Ticket, unsent: Vec<Figure>, held: Option<GhostView>) {
        self.landing.extend(
            self.ghost.take().map(|it| it.1).into_iter().chain(held).map(|it| (ticket, it)),
        );
        self.unsent.extend(unsent.into_iter().map(|figure| (ticket, figure)));
    }

    /// What these figures look like, once the server has said so.
    pub(super) fn ghost_of(&self, figures: &[Figure]) -> Option<&Ghost> {
        self.ghost.as_ref().filter(|_| !self.is_waiting && self.asked == figures).map(|it| &it.0)
    }

    /// A resize has moved the cells this far.
    pub(super) fn follow_resize(&mut self, by: Cell, world: Area) {
        let points = self.strokes.iter_mut().flat_map(|(_, paint)| &mut paint.points);
        points.for_each(|point| *point = shift::cell(*point, by));
        self.landing.iter_mut().for_each(|(_, view)| view.area = shift::area(view.area, by));
        for (ticket, figure) in std::mem::take(&mut self.unsent) {
            self.unsent.extend(shift::figure(figure, by, world).into_iter().map(|it| (ticket, it)));
        }
        self.asked.clear();
    }

    pub(super) fn receive(&mut self, world: &World, id: u32, ghost: Option<Ghost>) {
        if id == self.latest_id {
            self.is_waiting = false;
            let view = ghost.as_ref().map(|it| GhostView::new(world.ctx(), it, world.colors()));
            self.ghost = ghost.zip(view);
        }
    }

    /// Asks for a ghost of `figures`, and shows the others what is `shared`.
    pub(super) fn update(&mut self, world: &World, figures: Vec<Figure>, shared: Vec<Figure>) {
        let (ctx, sync) = (world.ctx(), world.sync());
        if self.colors != world.colors() {
            (self.colors, self.asked, self.drafts) = (world.colors().into(), vec![], vec![]);
        }
        self.strokes.retain(|(ticket, _)| *ticket > sync.answered);
        self.unsent.retain(|(ticket, _)| *ticket > sync.answered);
        self.landing.retain(|(ticket, _)| *ticket > sync.answered);
        if fit_in_request(&shared) && self.shared.passes(ctx, &shared, SHARE_MS) {
            world.session().send(Request::Draft { figures: shared });
        }

        // A flood fill depends on the cells, so its ghost goes stale.
        let has_fill = figures.iter().any(|figure| matches!(figure, Figure::Fill(_)));
        if figures.is_empty() {
            (self.ghost, self.asked) = (None, figures);
        } else if !self.is_waiting
            && fit_in_request(&figures)
            && (figures != self.asked
                || has_fill && self.refresh.passes(ctx, &sync.revision, REFRESH_MS))
        {
            self.latest_id = self.latest_id.wrapping_add(1);
            (self.asked, self.is_waiting) = (figures.clone(), true);
            world.session().send(Request::Preview { id: self.latest_id, figures });
        }

        let others = world.drafts.iter().filter(|draft| draft.player != world.you.id);
        if !others.clone().eq(self.drafts.iter().map(|(draft, _)| draft)) {
            let with_ghost =
                |it: &Draft| (it.clone(), GhostView::new(ctx, &it.ghost, &self.colors));
            self.drafts = others.map(with_ghost).collect();
        }
    }

    /// With no server to draw the `pending` figures, it shows strokes as they are and other figures
    /// by their bounds.
    pub(super) fn paint(&self, on: &WorldPainter, pending: &[Figure]) {
        self.strokes.iter().for_each(|(_, paint)| on.stroke(paint, 1.0));
        let pending = pending.iter().filter(|_| !on.world.is_connected());
        for figure in self.unsent.iter().map(|(_, figure)| figure).chain(pending) {
            match figure {
                Figure::Paint(paint) => on.stroke(paint, 0.65),
                Figure::Rectangle(Shape { species, area, .. })
                | Figure::Ellipse(Shape { species, area, .. })
                | Figure::Scatter(Scatter { species, area, .. }) => {
                    on.border(*area, (2.0, on.world.color_of(*species)));
                }
                _ => {}
            }
        }
        let drafts = self.drafts.iter().map(|(_, view)| view);
        let landing = self.landing.iter().map(|(_, view)| view);
        drafts
            .chain(landing)
            .chain(self.ghost.iter().map(|(_, view)| view))
            .for_each(|view| view.paint(&on.painter, on.camera));
    }
}
