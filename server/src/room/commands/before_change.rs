//! Takes a snapshot of a world as it was before an action, when one is due.

use lifepool_engine::Scene;
use lifepool_protocol::{NoticeKind, Role};

use super::command::Requester;
use super::context::Context;
use super::requirements::Effect;
use crate::content::settings::Settings;
use crate::room::world::Change;
use crate::util::unix_time;

pub(super) struct BeforeChange {
    change: Change,
    effect: Effect,
    /// If a snapshot is due.
    state: Option<(Scene, Settings)>,
}

impl BeforeChange {
    /// Nothing for an action that leaves the world as it is.
    pub(super) fn of(effect: Effect, by: &Requester, room: &Context) -> Option<Self> {
        let world = Some(&*room.world).filter(|_| effect != Effect::Unchanged)?;
        let change = Change {
            author: by.author(),
            by_host: by.visitor.role == Role::Host,
            is_their_first: world
                .people
                .get(by.author())
                .is_none_or(|it| it.first_change.is_none()),
            is_sweeping: matches!(effect, Effect::Sweeping(_)),
            time: unix_time(),
        };
        let has_disk =
            || room.services.capacity.admit_more_disk(world.creator, room.usage()).is_ok();
        let is_due = world.snapshots.is_due(change) && has_disk();
        Some(Self {
            change,
            effect,
            state: is_due.then(|| (world.present().clone(), world.settings.clone())),
        })
    }

    /// For when the action has not been refused.
    pub(super) fn keep(self, by: &Requester, room: &mut Context) {
        if let Some((scene, settings)) = self.state {
            let about = format!("Before {} {}", by.name, words_for(self.effect));
            room.world.snapshots.take(self.change, about, &scene, settings);
            room.world.saves.forget_reverted(self.change.time);
            room.spend(scene.grid.stored_tiles() as u64);
        }
        room.world.snapshots.note(self.change);
        let next = room.world.snapshots.next_id();
        room.world
            .remember(&by.visitor.caller, &by.name, &by.color)
            .first_change
            .get_or_insert(next);
    }
}

fn words_for(effect: Effect) -> &'static str {
    match effect {
        Effect::Stroke => "painted",
        Effect::Sweeping(NoticeKind::Cleared) => "cleared the world",
        Effect::Sweeping(NoticeKind::Resized) => "resized the world",
        Effect::Sweeping(NoticeKind::Rules) => "changed the rules",
        Effect::Sweeping(NoticeKind::Replaced | NoticeKind::Restored) => "replaced the cells",
        Effect::Sweeping(NoticeKind::Jumped) => "jumped ahead",
        _ => "changed the world",
    }
}
