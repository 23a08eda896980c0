//! What is on show before it is in the world: own strokes, the server's previews, and drafts.

use eframe::egui::{Painter, StrokeKind};
use lifepool_client::protocol::common::{area, stroke};
use lifepool_client::protocol::{Area, Draft, Figure, Ghost, Paint, Request, Scatter, Shape};

use super::gesture::fit_in_request;
use super::{Cell, Play, Tool, cell_at};
use crate::desktop::net::{Throttle, Ticket};
use crate::desktop::view::{Camera, GhostView};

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
    ghost: Option<GhostView>,
    shared: Throttle<Vec<Figure>>,
    drafts: Vec<(Draft, GhostView)>,
    /// What was drawn stays on show until the server has answered, or it would blink.
    strokes: Vec<(Ticket, Paint)>,
    landing: Vec<(Ticket, GhostView)>,
    /// What was drawn while the connection was down.
    pub(super) unsent: Vec<(Ticket, Figure)>,
}

impl Previews {
    pub(super) fn start_afresh(&mut self) {
        (self.asked, self.is_waiting, self.shared) = Default::default();
    }

    /// The colours have changed.
    pub(super) fn repaint(&mut self) {
        (self.asked, self.drafts) = Default::default();
    }

    pub(super) fn predict(&mut self, ticket: Ticket, paint: Paint) {
        self.strokes.push((ticket, paint));
    }

    pub(super) fn hold(&mut self, ticket: Ticket, floating: Option<GhostView>) {
        self.landing
            .extend(self.ghost.take().into_iter().chain(floating).map(|view| (ticket, view)));
    }
}

impl Play {
    pub(super) fn receive_preview(&mut self, id: u32, ghost: Option<Ghost>) {
        let previews = &mut self.previews;
        if id == previews.latest_id {
            previews.is_waiting = false;
            previews.ghost =
                ghost.map(|ghost| GhostView::new(&self.desk.ctx, &ghost, &self.colors));
        }
    }

    pub(super) fn update_previews(&mut self) {
        let mut figures = [self.drafted_figures(), self.dragged_figures()].concat();
        let shared = if self.draft.is_some() { figures.clone() } else { Vec::new() };
        if let Some(at) = self.hovering().filter(|_| self.tool() == Tool::Flood) {
            figures.extend(self.tools.figures(
                Tool::Flood,
                self.tools.species,
                &[at],
                self.whole(),
            ));
        }
        let (ctx, previews, tally) = (&self.desk.ctx, &mut self.previews, &self.seen.tally);
        previews.strokes.retain(|(ticket, _)| *ticket > tally.answered);
        previews.unsent.retain(|(ticket, _)| *ticket > tally.answered);
        previews.landing.retain(|(ticket, _)| *ticket > tally.answered);
        if fit_in_request(&shared) && previews.shared.passes(ctx, &shared, SHARE_MS) {
            self.remote.send(Request::Draft { figures: shared });
        }

        // A flood fill depends on the cells, so its ghost goes stale.
        let has_fill = figures.iter().any(|figure| matches!(figure, Figure::Fill(_)));
        if figures.is_empty() {
            (previews.ghost, previews.asked) = (None, figures);
        } else if !previews.is_waiting
            && fit_in_request(&figures)
            && (figures != previews.asked
                || has_fill && previews.refresh.passes(ctx, &tally.revision, REFRESH_MS))
        {
            previews.latest_id = previews.latest_id.wrapping_add(1);
            (previews.asked, previews.is_waiting) = (figures.clone(), true);
            self.remote.send(Request::Preview { id: previews.latest_id, figures });
        }

        let others = self.seen.drafts.iter().filter(|draft| draft.player != self.seen.you.id);
        if !others.clone().eq(previews.drafts.iter().map(|(draft, _)| draft)) {
            previews.drafts = others
                .map(|it| (it.clone(), GhostView::new(ctx, &it.ghost, &self.colors)))
                .collect();
        }
    }

    /// The cell that a press would use the tool on.
    fn hovering(&self) -> Option<Cell> {
        let is_free = self.gesture.is_none() && self.floating.is_none();
        self.pointed_at().map(cell_at).filter(|cell| is_free && area::covers(self.whole(), *cell))
    }

    pub(super) fn paint_previews(&self, painter: &Painter, camera: Camera) {
        let paint_stroke = |paint: &Paint, opacity: f32| {
            let color = self.color_of(paint.species).gamma_multiply(opacity);
            let world = self.seen.replica.size();
            for (y, span) in
                stroke::spans(paint).flat_map(|it| stroke::mirrored(it, paint.mirror, world))
            {
                let row = Area { x: span.start, y, width: span.len() as u32, height: 1 };
                painter.rect_filled(camera.place(row), 0, color);
            }
        };
        let previews = &self.previews;
        previews.strokes.iter().for_each(|(_, paint)| paint_stroke(paint, 1.0));
        // With no server to draw them, strokes are shown as they are and other figures by their bounds.
        let unseen =
            (!self.is_connected).then(|| [self.drafted_figures(), self.dragged_figures()].concat());
        for figure in
            previews.unsent.iter().map(|(_, figure)| figure).chain(unseen.iter().flatten())
        {
            match figure {
                Figure::Paint(paint) => paint_stroke(paint, 0.65),
                Figure::Rectangle(Shape { species, area, .. })
                | Figure::Ellipse(Shape { species, area, .. })
                | Figure::Scatter(Scatter { species, area, .. }) => {
                    _ = painter.rect_stroke(
                        camera.place(*area),
                        0,
                        (2.0, self.color_of(*species)),
                        StrokeKind::Inside,
                    );
                }
                _ => {}
            }
        }
        let drafts = previews.drafts.iter().map(|(_, view)| view);
        let landing = previews.landing.iter().map(|(_, view)| view);
        drafts.chain(landing).chain(&previews.ghost).for_each(|view| view.paint(painter, camera));

        if let Some(floating) = &self.floating {
            let erased =
                floating.origin.into_iter().chain(self.tools.replace.then(|| floating.area()));
            for area in erased {
                painter.rect_filled(camera.place(area), 0, self.color_of(0).gamma_multiply(0.8));
            }
            floating.view().iter().for_each(|view| view.paint(painter, camera));
        }
        match (self.hovering(), self.tool()) {
            (Some(cell), tool) if tool.is_brush() => {
                // Empty space would not show on itself.
                let species = if tool == Tool::Eraser { 1 } else { self.tools.species.max(1) };
                let opacity =
                    if species == self.tools.species && tool != Tool::Eraser { 0.5 } else { 0.2 };
                self.tools
                    .strokes(tool, species, &[cell], self.whole())
                    .iter()
                    .for_each(|it| paint_stroke(it, opacity));
            }
            (Some(cell), tool) if tool.spans_cells() && tool != Tool::Select => {
                paint_stroke(
                    &Paint::builder().species(self.tools.species).points([cell]).build(),
                    0.5,
                );
            }
            _ => {}
        }
    }
}
