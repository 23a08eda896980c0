//! Who gets into one world, and as what.

use std::net::IpAddr;

use lifepool_engine::Author;
use lifepool_protocol::{Access, ErrorCode, Keys, Refusal, Role};
use serde::{Deserialize, Serialize};

use super::{Caller, KeyDigest, Visitor};

const MAX_STANDINGS: usize = 500;

#[derive(Clone)]
pub(crate) struct Door {
    pub(crate) keys: Keys,
    pub(crate) standings: Vec<Standing>,
}

/// What a host has decided about one person.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) author: Author,
    pub(crate) name: String,
    pub(crate) color: String,
    /// In place of what their link gives. It lets nobody in.
    pub(crate) role: Option<Role>,
    pub(crate) muted: bool,
    pub(crate) banned: bool,
    pub(crate) banned_address: Option<IpAddr>,
}

impl Door {
    pub(crate) fn standing(&self, author: Author) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.author == author)
    }

    pub(crate) fn is_muted(&self, visitor: &Visitor) -> bool {
        visitor.role < Role::Host && self.standing(visitor.caller.author).is_some_and(|it| it.muted)
    }

    pub(crate) fn admit(&self, caller: Caller, access: Access) -> Result<Visitor, Refusal> {
        let role = match self.role_by_link(&caller, access)? {
            Role::Host => Role::Host,
            by_link => self.role_by_standing(&caller)?.unwrap_or(by_link),
        };
        Ok(Visitor { role: if caller.only_watches { Role::Viewer } else { role }, caller })
    }

    fn role_by_link(&self, caller: &Caller, access: Access) -> Result<Role, Refusal> {
        let Keys { host, editor, viewer } = &self.keys;
        let refuse = |message| ErrorCode::Unauthorized.because(message);
        match (caller.key, access) {
            _ if caller.is_admin => Ok(Role::Host),
            (Some(key), _) => [(host, Role::Host), (editor, Role::Editor), (viewer, Role::Viewer)]
                .into_iter()
                .find_map(|(own, role)| key.matches(KeyDigest::of(own)).then_some(role))
                .ok_or_else(|| refuse("That key does not open this world. Ask for a new link.")),
            (None, Access::Open) => Ok(Role::Editor),
            (None, Access::Watch) => Ok(Role::Viewer),
            (None, _) => Err(refuse("This world is private. Ask its host for a link with a key.")),
        }
    }

    fn role_by_standing(&self, caller: &Caller) -> Result<Option<Role>, Refusal> {
        let own = self.standing(caller.author);
        let role = own.and_then(|standing| standing.role);
        if own.is_some_and(|standing| standing.banned) {
            return Err(ErrorCode::Banned.because("The host has banned you from this world."));
        }
        let is_shut_out = |it: &Standing| it.banned_address == Some(caller.household);
        if role != Some(Role::Editor) && self.standings.iter().any(is_shut_out) {
            return Err(
                ErrorCode::Banned.because("The host has banned your network from this world.")
            );
        }
        Ok(role)
    }

    /// One that says nothing is forgotten.
    pub(crate) fn set(&mut self, standing: Standing) -> Result<(), Refusal> {
        if self.standing(standing.author).is_none() && self.standings.len() >= MAX_STANDINGS {
            let message =
                format!("A world remembers what was decided about {MAX_STANDINGS} people at most.");
            return Err(ErrorCode::Full.because(message));
        }
        self.standings.retain(|other| other.author != standing.author);
        if standing.role.is_some() || standing.muted || standing.banned {
            self.standings.push(standing);
        }
        Ok(())
    }
}
