//! When each key or button can be used, and what it does.

use eframe::egui::{Ui, ViewportCommand};
use lifepool_client::protocol::common::choices::{SPEEDS, SWEEPING_POWERS};
use lifepool_client::protocol::common::controls::Action;
use lifepool_client::protocol::{Fork, Intent, Mirror, Power};
use lucide_icons::Icon;

use super::ui::{Dialog, Panel, ShareForm};
use super::{Play, Tool, cell_at, track};
use crate::desktop::look::Button;
use crate::desktop::view::Orientation;

const MIRRORS: [(Option<Mirror>, Action); 4] = [
    (None, Action::Mirror),
    (Some(Mirror::LeftRight), Action::MirrorAcross),
    (Some(Mirror::TopBottom), Action::MirrorDown),
    (Some(Mirror::Both), Action::MirrorBoth),
];

pub(super) fn icon_of(action: Action) -> Icon {
    Icon::try_from(action.control().icon).unwrap_or(Icon::Circle)
}

fn rung(ladder: &[u32], value: u32, goes_up: bool) -> Option<u32> {
    let mut rungs = ladder.iter().copied();
    if goes_up { rungs.find(|it| *it > value) } else { rungs.rfind(|it| *it < value) }
}

impl Play {
    pub(super) fn button(&self, action: Action) -> Button {
        let face = match action {
            Action::Pause if self.seen.world.paused => Action::Play,
            Action::PlayPast if self.rewind.is_playing() => Action::PausePast,
            Action::Mirror => MIRRORS[self.mirror_index()].1,
            _ => action,
        };
        let reserved = || Some("Only the host may do that in this world.".into());
        let obstacle = match action {
            Action::Undo if !self.has_local_undo() => self.seen.undo.no_undo.clone(),
            Action::Redo => self.seen.undo.no_redo.clone(),
            Action::Pause | Action::Step | Action::Slower | Action::Faster
                if !self.may(&[Power::Pause]) =>
            {
                reserved()
            }
            Action::Clear if !self.may(&[Power::Clear]) => reserved(),
            _ => None,
        };
        let button = Button::symbol(icon_of(face), face.control().label).obstacle(obstacle);
        let button = button.key(Some(face.control().shortcut)).enabled(self.is_possible(action));
        match self.is_on(action) {
            Some(is_on) => button.selected(is_on),
            None => button.lit(face == Action::Play),
        }
    }

    pub(super) fn offer(&mut self, ui: &mut Ui, actions: &[Action]) {
        actions.iter().for_each(|action| self.offer_as(ui, *action, |button| button));
    }

    pub(super) fn offer_as(
        &mut self,
        ui: &mut Ui,
        action: Action,
        style: impl Fn(Button) -> Button,
    ) {
        if ui.add(style(self.button(action))).clicked() {
            self.run(action);
        }
    }

    /// For an action that is a switch, or one of several choices.
    fn is_on(&self, action: Action) -> Option<bool> {
        Some(match action {
            Action::Square => self.tools.square,
            Action::Filled => self.tools.filled,
            Action::Mirror => self.tools.mirror.is_some(),
            Action::Replace => self.tools.replace,
            Action::Draft => self.draft.is_some(),
            Action::Inspect => self.inspector.is_some(),
            Action::Chat => self.chat.is_open,
            Action::Ping => self.chat.is_aiming,
            Action::Overview => self.sight.is_open,
            Action::Timeline => self.rewind.is_open,
            _ => Tool::of(action)? == self.tool() && self.floating.is_none(),
        })
    }

    pub(super) fn is_possible(&self, action: Action) -> bool {
        use Action::*;
        let (is_selected, floats) = (self.selection().is_some(), self.floating.is_some());
        let is_in_past = self.rewind.moment.is_some() && self.is_connected;
        match action {
            Pause | Step => self.can_edit() && self.may(&[Power::Pause]),
            Clear => self.can_edit() && self.may(&[Power::Clear]),
            Redo => self.can_edit(),
            Ping => self.can_speak(),
            Slower | Faster => self.is_possible(Pause) && self.next_speed(action).is_some(),
            Undo => self.can_edit() || self.has_local_undo(),
            Less | More => self.next_amount(action).is_some(),
            Copy => is_selected,
            Cut | Lift | ClearInside | ClearOutside => is_selected && self.can_paint(),
            Rotate | FlipAcross | FlipDown | Keep => (is_selected || floats) && self.can_paint(),
            Place | Dismiss => floats && self.can_paint(),
            Land => self.can_paint() && self.draft.as_ref().is_some_and(|steps| !steps.is_empty()),
            Discard => self.draft.is_some(),
            Paste | Draft => self.can_paint(),
            Library | Open => self.is_editor(),
            PreviousEdit => {
                self.is_connected
                    && track::previous_edit(self.rewind.marks(), self.rewind.moment).is_some()
            }
            Back => self.is_connected && self.rewind.generation() > self.rewind.oldest(),
            PlayPast | Forward | NextEdit | Live => is_in_past,
            Fork => self.rewind.is_open,
            Restore => is_in_past && self.is_editor() && self.may(&SWEEPING_POWERS),
            Play | PausePast | MirrorAcross | MirrorDown | MirrorBoth => false,
            Select | Hand => true,
            _ => Tool::of(action).is_none() || self.can_paint(),
        }
    }

    pub(super) fn run(&mut self, action: Action) {
        use Action as A;
        let (paused, moment) = (self.seen.world.paused, self.rewind.moment);
        match action {
            A::Pause => _ = self.submit(Intent::Pause { paused: !paused }),
            A::Step => {
                if !paused {
                    self.submit(Intent::Pause { paused: true });
                }
                self.submit(Intent::Step { generations: 1 });
            }
            A::Slower | A::Faster => {
                _ = self.next_speed(action).map(|speed| self.submit(Intent::Speed { speed }))
            }
            A::Clear => _ = self.submit(Intent::Clear),
            A::Undo if self.has_local_undo() => self.undo_locally(),
            A::Undo | A::Redo => {
                self.finish_gesture();
                self.submit(if action == A::Undo { Intent::Undo } else { Intent::Redo });
            }

            A::Less | A::More => {
                _ = self.next_amount(action).map(|it| self.tools.set_amount(self.tool(), it))
            }
            A::Square => self.tools.square ^= true,
            A::Filled => self.tools.filled ^= true,
            A::Replace => self.tools.replace ^= true,
            A::Mirror => self.tools.mirror = MIRRORS[(self.mirror_index() + 1) % MIRRORS.len()].0,
            A::Press => self.press_at_cursor(),
            A::Hold => self.hold_at_cursor(),

            A::SelectAll => {
                self.choose_tool(Tool::Select);
                self.marked = Some(self.whole());
            }
            A::Cut | A::Copy => self.copy(action == A::Cut),
            A::Paste => self.desk.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            A::Lift => _ = self.lift(),
            A::ClearInside | A::ClearOutside => self.erase_selection(action == A::ClearOutside),
            A::Rotate => self.turn(Orientation::clockwise),
            A::FlipAcross => self.turn(Orientation::left_to_right),
            A::FlipDown => self.turn(Orientation::top_to_bottom),
            A::Place => self.place(),
            A::Dismiss => self.dismiss(),

            A::Draft => {
                self.land_draft();
                self.draft = self.draft.is_none().then(Vec::new);
            }
            A::Land => self.land_draft(),
            A::Discard => self.draft = None,
            A::Library => self.dialog = Some(Dialog::library(self)),
            A::Open => self.dialog = Some(Dialog::open(self)),
            A::Keep => self.dialog = Some(Dialog::Keep(String::new())),
            A::Export => self.dialog = Some(Dialog::export(self)),

            A::Chat => self.chat.toggle(),
            A::Ping => match self.pointed_at() {
                Some(at) => self.ping(cell_at(at)),
                None => self.chat.is_aiming ^= true,
            },
            A::Share => self.dialog = Some(Dialog::Share(ShareForm::new(self))),

            A::ZoomIn => self.viewport.zoom_step(1.0, None),
            A::ZoomOut => self.viewport.zoom_step(-1.0, None),
            A::Fit => self.viewport.fit(),
            A::Menu => self.open_drawer(Panel::World),
            A::Help => self.open_drawer(Panel::Help),
            A::Inspect => self.inspector = self.inspector.is_none().then(Default::default),
            A::Rules => {
                self.toasts.warn("The rule editor is in the browser. Share has this world's link.")
            }
            A::Overview => self.sight.is_open ^= true,
            A::Calm => self.desk.profile.change(|stored| stored.calm ^= true),

            A::Timeline => {
                self.finish_gesture();
                self.rewind.is_open ^= true;
                self.rewind.go_to(None);
            }
            A::PreviousEdit => self.rewind.go_to(track::previous_edit(self.rewind.marks(), moment)),
            A::NextEdit => self.rewind.go_to(track::next_edit(self.rewind.marks(), moment)),
            A::Back => {
                self.finish_gesture();
                self.rewind.is_open = true;
                self.rewind.step(-1);
            }
            A::Forward => self.rewind.step(i64::from(moment.is_some_and(|it| it.before.is_none()))),
            A::PlayPast => self.rewind.toggle_playback(),
            A::Live => self.rewind.go_to(None),
            A::Fork => {
                let from = Fork::builder().maybe_generation(moment.map(|it| it.generation));
                self.fork(from.maybe_before(moment.and_then(|it| it.before)).build());
            }
            A::Restore => {
                moment.map(|moment| self.submit(Intent::Restore(moment)));
                self.rewind.go_to(None);
            }
            _ => Tool::of(action).into_iter().for_each(|tool| self.choose_tool(tool)),
        }
    }

    fn mirror_index(&self) -> usize {
        MIRRORS.iter().position(|(mirror, _)| *mirror == self.tools.mirror).unwrap_or(0)
    }

    fn next_speed(&self, action: Action) -> Option<u32> {
        rung(&SPEEDS, self.seen.world.speed, action == Action::Faster)
    }

    fn next_amount(&self, action: Action) -> Option<u32> {
        let amount = self.tools.amount(self.tool())?;
        rung(amount.ladder, amount.value, action == Action::More)
    }

    fn is_lifted(&self) -> bool {
        self.floating.as_ref().is_some_and(|floating| floating.origin.is_some())
    }

    /// What has not reached the world yet is the latest thing that the player did.
    fn has_local_undo(&self) -> bool {
        self.can_paint() && self.is_lifted() || self.is_possible(Action::Land)
    }

    fn undo_locally(&mut self) {
        if self.is_lifted() { self.dismiss() } else { _ = self.draft.as_mut().map(Vec::pop) }
    }

    /// Ends the innermost thing that is going on, and tells whether there was one.
    pub(super) fn back_out(&mut self) -> bool {
        match () {
            () if self.gesture.is_some() => self.cancel_gesture(),
            () if self.chat.is_aiming => self.chat.is_aiming = false,
            () if self.selection().is_some() => self.marked = None,
            () if self.rewind.is_in_past() => self.rewind.go_to(None),
            () if self.floating.is_some() => self.dismiss(),
            () if self.key_cursor.is_some() => self.key_cursor = None,
            () if self.draft.is_some() => self.draft = None,
            () if self.rewind.is_open => self.rewind.is_open = false,
            () if self.sight.following.is_some() => self.follow(None),
            () if self.chat.is_open => self.chat.toggle(),
            () if self.inspector.is_some() => self.inspector = None,
            () if self.sight.is_open => self.sight.is_open = false,
            () => return self.errand.take().is_some(),
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use lifepool_client::protocol::common::controls::GROUPS;

    use super::*;

    #[test]
    fn every_control_has_its_icon() {
        for action in GROUPS.iter().flat_map(|(_, actions)| *actions) {
            assert!(Icon::try_from(action.control().icon).is_ok(), "{action:?}");
        }
    }
}
