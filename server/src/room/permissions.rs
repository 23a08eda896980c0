//! Whether an action may happen, and the role that it takes.

use lifepool_engine::{Author, Reversal};
use lifepool_protocol::common::choices::SWEEPING_POWERS;
use lifepool_protocol::{Configure, Intent, Power, Refusal, Role};

use super::{Action, Room};
use crate::access::{Caller, Visitor};

impl Room {
    /// What somebody is now. A link may have been renewed, or a role changed, since they came.
    pub(super) fn admit(&self, caller: &Caller) -> Result<Visitor, Refusal> {
        self.door.admit(caller.clone(), self.settings.access)
    }

    /// Every action passes here just before it is begun.
    pub(super) fn authorize(&self, action: &Action, caller: &Caller) -> Result<Visitor, Refusal> {
        let visitor = self.admit(caller)?;
        visitor.permit(self.role_for(action, caller.author))?;
        self.check_limits(action, caller)?;
        Ok(visitor)
    }

    /// The least role that may do it.
    fn role_for(&self, action: &Action, author: Author) -> Role {
        let unless_reserved = |powers: &[Power], usual| {
            if powers.iter().any(|power| self.settings.reserved.contains(power)) {
                Role::Host
            } else {
                usual
            }
        };
        let editor = |powers: &[Power]| unless_reserved(powers, Role::Editor);
        let reversing = |reversal| match self.timeline.is_sweeping(author, reversal) {
            true => editor(&SWEEPING_POWERS),
            false => Role::Editor,
        };
        let intent = match action {
            Action::Intent(intent) => intent,
            Action::Replace(_) => return editor(&[Power::Clear]),
            Action::Renew(..) => return Role::Host,
        };
        match intent {
            Intent::Say(_) => unless_reserved(&[Power::Chat], Role::Viewer),
            Intent::Paint(_) | Intent::Draw { .. } | Intent::Save { .. } => Role::Editor,
            Intent::Pause { .. } | Intent::Step { .. } | Intent::Speed { .. } => {
                editor(&[Power::Pause])
            }
            Intent::Clear => editor(&[Power::Clear]),
            Intent::Rules(_) => editor(&[Power::Rules]),
            Intent::Resize { .. } => editor(&[Power::Resize]),
            Intent::Restore(_) | Intent::LoadSave { .. } => editor(&SWEEPING_POWERS),
            Intent::Undo => reversing(Reversal::Undo),
            Intent::Redo => reversing(Reversal::Redo),
            Intent::Revert { gesture } => reversing(Reversal::Revert(*gesture)),
            Intent::Configure(Configure { keep_running, access: None, reserved: None, .. })
                if keep_running.is_none_or(|wanted| wanted == self.settings.keep_running) =>
            {
                editor(&[Power::Rules])
            }
            Intent::RenameSave { save, .. } | Intent::DeleteSave { save }
                if self.saves.author(*save).is_none_or(|maker| maker == author) =>
            {
                Role::Editor
            }
            _ => Role::Host,
        }
    }
}
