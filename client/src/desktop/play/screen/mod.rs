//! Owns the parts of the screen, and shows them.

mod dispatch;
mod events;
mod keyboard;

use eframe::egui::{Align2, Role as Kind, Sense, Ui, WidgetInfo, vec2};
use lifepool_protocol::common::{area, controls::Action};
use lucide_icons::Icon;

use super::bars::{self, DockChoice};
use super::dialogs::{Dialogs, Prompt};
use super::games::{self, Games};
use super::{actions::Buttons, chat::Chat, escape::EscapeGuard, jobs::Jobs};
use super::{canvas, labels, notices, painter::WorldPainter, tool_options, transport};
use super::{editor::Editor, inspector::Inspector, overview::Overview, presence::Presence};
use super::{subscription::Subscription, timeline::Timeline, world::World};
use crate::desktop::render::{CellLayer, Viewport};
use crate::desktop::widgets::{BAR, Button, GAP, bar, forbid_second_click};
use crate::desktop::{files, net::Ticket, services::Destination};

#[derive(Default)]
pub(crate) struct PlayScreen {
    viewport: Viewport,
    cells: CellLayer,
    subscription: Subscription,
    editor: Editor,
    games: Games,
    timeline: Timeline,
    presence: Presence,
    chat: Chat,
    overview: Option<Overview>,
    inspector: Option<Inspector>,
    dialogs: Dialogs,
    jobs: Jobs,
    escape: EscapeGuard,
    /// The latest clear that Escape made.
    cleared: Ticket,
    /// A control had the keyboard at the end of the last frame.
    had_focus: bool,
}

impl PlayScreen {
    #[cfg(test)]
    pub(crate) fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    pub(crate) fn show(&mut self, world: &mut World, ui: &mut Ui) -> Option<Destination> {
        let mut uncovered = ui.max_rect().shrink(GAP);
        uncovered.min += vec2(BAR, BAR);
        uncovered.max.y -= self.timeline.top() + BAR - GAP;
        uncovered.max.x -= games::panel_room(world);
        let cells = (world.shape(), world.bounds, world.replica.generation() == 0);
        self.viewport.arrange(cells, uncovered, ui.pixels_per_point());
        self.watch_closings(world);
        let after_job = self.finish_job(world);
        self.editor.finish_lifting(world);
        self.games.update(world, &mut self.editor);
        self.handle_keys(world, ui);
        if let Some(path) = files::dropped(ui) {
            self.dialogs.close();
            self.jobs.open_file(world, path);
        }
        self.show_canvas(world, ui);
        let mut buttons = Buttons::new(|action| self.state(world, action));
        let from_bar = self.show_bars(world, &mut buttons);
        let from_panel = self.show_panels(world, &mut buttons);
        for action in buttons.into_chosen() {
            self.run(world, action);
            ui.request_repaint();
        }

        let Self { viewport, editor, .. } = self;
        editor.update(world, viewport);
        self.presence.update(world, viewport);
        let selection = editor.selection().area(world);
        self.subscription.update(world, viewport.camera(), self.overview.is_some(), selection);
        self.timeline.update(world);
        self.had_focus = ui.memory(|memory| memory.focused().is_some());
        after_job.or(from_bar).or(from_panel)
    }

    fn show_canvas(&mut self, world: &World, ui: &mut Ui) {
        let Self { viewport, editor, games, chat, .. } = self;
        let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Kind::Canvas, true, "The world"));
        let in_hand = (editor.cursor_icon(world), chat.is_aiming());
        let is_covered = self.dialogs.is_open() || games.covers_world();
        canvas::handle_pointer(&response, is_covered, world, viewport, editor, chat);
        if response.clicked() && games.covers_world() {
            games.back_out(world);
        }
        if in_hand != (editor.cursor_icon(world), chat.is_aiming()) {
            forbid_second_click(ui.ctx());
        }
        if response.hovered() {
            ui.set_cursor_icon(editor.cursor_icon(world));
        }
        editor.send_stroke(world);
        let painter =
            WorldPainter { painter: ui.painter().clone(), camera: viewport.camera(), world };
        canvas::paint(&painter, &mut self.cells, viewport, editor, games);
        labels::show(ui, world, viewport.camera());
        canvas::paint_players(&painter, self.presence.followed(world));
        chat.paint_pings(ui.painter(), world, viewport);
    }

    fn show_bars(&mut self, world: &World, buttons: &mut Buttons) -> Option<Destination> {
        let tools = self.editor.tools();
        let ctx = world.ctx();
        let (mut leaves, mut species) = (false, None);
        bar(ctx, "World", Align2::LEFT_TOP, 0.0, |ui| leaves = bars::show_title(ui, world));
        bar(ctx, "Time", Align2::CENTER_TOP, 0.0, |ui| transport::show(ui, world, buttons));
        bar(ctx, "People", Align2::RIGHT_TOP, 0.0, |ui| {
            if bars::show_corner(ui, world, buttons, &self.chat) {
                self.dialogs.open_people(world);
            }
        });
        bar(ctx, "Tools", Align2::LEFT_CENTER, 0.0, |ui| bars::show_tools(ui, tools, buttons));
        bar(ctx, "Species", Align2::CENTER_BOTTOM, 0.0, |ui| {
            species = bars::show_species(ui, world, tools, buttons)
        });
        match species {
            Some(DockChoice::Species(species)) => self.editor.choose_species(world, species),
            Some(DockChoice::AllSpecies) => self.dialogs.ask(Prompt::Species),
            None => {}
        }
        leaves.then(|| self.leave_for(world, world.lobby()))?
    }

    fn show_panels(&mut self, world: &mut World, buttons: &mut Buttons) -> Option<Destination> {
        let Self { viewport, editor, timeline, presence, chat, jobs, .. } = self;
        let above = timeline.top();
        tool_options::show(world, editor, buttons, above);
        timeline.show(world, buttons);
        bar(world.ctx(), "Overview switch", Align2::RIGHT_BOTTOM, above, |ui| {
            let is_away = area::overlap(viewport.visible(), world.shape().home()).is_none();
            let home = Button::symbol(Icon::House, "Go back home").key(Some("Home"));
            if world.is_endless && is_away && ui.add(home).clicked() {
                viewport.go_home();
            }
            buttons.show(ui, &[Action::Inspect, Action::Overview])
        });
        self.overview.iter_mut().for_each(|overview| overview.show(world, viewport, above));
        self.inspector.iter_mut().for_each(|inspector| inspector.show(world, viewport));
        let onward = self.games.show(world, editor, viewport, buttons, above);
        chat.show(world, viewport, buttons);
        let rejoin = notices::show(world, editor, chat, presence, jobs, buttons);
        self.dialogs.show(world, viewport, editor, presence, jobs, buttons).or(rejoin).or(onward)
    }

    /// Asks first, if leaving would lose something.
    fn leave_for(&mut self, world: &World, destination: Destination) -> Option<Destination> {
        if self.editor.draft().is_empty() && (world.is_connected() || world.sync().is_saved) {
            return Some(destination);
        }
        self.dialogs.ask(Prompt::Leave(Some(destination)));
        None
    }
}
