//! Gives a healing world its settings, size, edges and rules back, a while after a guest changed them.
//!
//! This goes by the clock, since a paused world has no generations. Its cells heal in the engine.

use std::time::Duration;

use lifepool_engine::{Edges, Edit, HealingEdit, Size};
use lifepool_protocol::{Notice, NoticeKind};
use tokio::time::Instant;

use super::world::{Setting, WorldState};

/// How long a guest's change lasts. Further changes put it off, but for no more than as long again.
pub(super) const PATIENCE: Duration = Duration::from_secs(45);

/// All that is restored, as it is now.
type State = (Vec<Setting>, Size, (Edges, i16), u64);

#[derive(Default)]
pub(super) struct Restoration(Option<Pending>);

struct Pending {
    seen: State,
    due: Instant,
    due_at_the_latest: Instant,
}

impl Restoration {
    pub(super) fn due(&self) -> Option<Instant> {
        self.0.as_ref().map(|pending| pending.due)
    }

    /// Looks at the world, and restores it if that is due. Returns what everyone is told of that.
    /// It may edit the timeline, so no undo must be under way.
    pub(super) fn follow(
        &mut self,
        world: &mut WorldState,
        (now, patience): (Instant, Duration),
        may_run: impl Fn(&WorldState) -> bool,
    ) -> Option<Notice> {
        let pending = self.0.take();
        let ((home, _), present) = (world.timeline.world().home()?, world.present());
        let laws: Vec<_> = present.laws_unlike(home).collect();
        let current = Setting::all_in(&world.settings);
        let mut settings = Setting::all_in(world.home_settings.as_ref()?);
        settings.retain(|it| {
            !current.contains(it) && (*it != Setting::Paused(false) || may_run(world))
        });
        if laws.is_empty() && settings.is_empty() {
            return None;
        }

        let seen = (current, world.size(), present.laws.border(), present.laws.rules.revision());
        let due_at_the_latest =
            pending.as_ref().map_or(now + 2 * patience, |it| it.due_at_the_latest);
        let due = match pending {
            Some(pending) if pending.seen == seen => pending.due,
            _ => due_at_the_latest.min(now + patience),
        };
        if now < due {
            self.0 = Some(Pending { seen, due, due_at_the_latest });
            return None;
        }

        let text = describe(&settings, &laws);
        if !laws.is_empty() {
            world.timeline.edit_unsigned(Edit::Healing(HealingEdit::RestoreLaws));
        }
        settings.into_iter().for_each(|value| _ = world.set(None, value));
        world.version += 1;
        Some(Notice::builder().name("This world").kind(NoticeKind::Configured).text(text).build())
    }
}

/// The words that follow "This world".
fn describe(settings: &[Setting], laws: &[&str]) -> String {
    let (mut names, mut motion) = (Vec::new(), None);
    for setting in settings {
        match setting {
            Setting::Name(_) => names.push("name"),
            Setting::Description(_) => names.push("description"),
            Setting::Speed(_) => names.push("speed"),
            Setting::Paused(true) => motion = Some("is paused again"),
            Setting::Paused(false) => motion = Some("runs again"),
        }
    }
    names.extend(laws);
    let restored = names.split_last().map(|(last, others)| match others {
        [] => format!("has its own {last} back"),
        _ => format!("has its own {} and {last} back", others.join(", ")),
    });
    let parts: Vec<_> = restored.as_deref().into_iter().chain(motion).collect();
    format!("heals, so it {}", parts.join(", and "))
}
