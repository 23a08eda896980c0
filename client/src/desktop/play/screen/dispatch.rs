//! Asks the parts of the screen how each action stands, and has the right one run it.

use lifepool_protocol::{Fork, common::controls::Action};

use super::PlayScreen;
use crate::desktop::play::actions::{ActionState, enabled, switch};
use crate::desktop::play::{chat, transport, world::World};
use crate::desktop::render::cell_at;

impl PlayScreen {
    pub(super) fn state(&self, world: &World, action: Action) -> ActionState {
        use Action::*;
        let state = transport::state(world, action).or(self.timeline.state(world, action));
        state.or_else(|| self.editor.state(world, action)).unwrap_or_else(|| match action {
            Library | Open => enabled(world.is_editor()),
            Rules => enabled(!world.is_game()),
            Chat => switch(self.chat.is_open()),
            Ping => switch(self.chat.is_aiming()).enabled(chat::can_speak(world)),
            Inspect => switch(self.inspector.is_some()),
            Overview => switch(self.overview.is_some()),
            Play | PausePast | MirrorAcross | MirrorDown | MirrorBoth => enabled(false),
            _ => enabled(true),
        })
    }

    pub(super) fn run_first(&mut self, world: &mut World, actions: &[Action]) {
        if let Some(action) = actions.iter().find(|it| self.state(world, **it).is_enabled) {
            self.run(world, *action);
        }
    }

    pub(super) fn run(&mut self, world: &mut World, action: Action) {
        let Self { viewport, editor, chat, .. } = self;
        match action {
            Action::Chat => chat.toggle(),
            Action::Ping => match viewport.pointed_at() {
                Some(at) => chat::ping(world, cell_at(at)),
                None => _ = chat.set_aiming(!chat.is_aiming()),
            },
            Action::ZoomIn => viewport.zoom_step(1.0, None),
            Action::ZoomOut => viewport.zoom_step(-1.0, None),
            Action::Fit => viewport.fit(),
            Action::Inspect => self.inspector = self.inspector.is_none().then(Default::default),
            Action::Overview => self.overview = self.overview.is_none().then(Default::default),
            Action::About => world.read_description.clear(),
            Action::Calm => world.services.profile.change(|data| data.calm ^= true),
            Action::Rules => world.open_in_browser(Some("rules")),
            Action::Fork => {
                let moment = world.rewind.moment();
                let from = Fork::builder().maybe_generation(moment.map(|it| it.generation));
                self.jobs.fork(world, from.maybe_before(moment.and_then(|it| it.before)).build());
            }
            // Each of these ignores an action that is not its own.
            _ => {
                editor.run(world, viewport, action);
                transport::run(world, action);
                self.timeline.run(world, action);
                self.dialogs.run(world, &mut self.jobs, action);
            }
        }
    }
}
