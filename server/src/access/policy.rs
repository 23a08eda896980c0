//! Who gets into one world, and as what.

use std::net::IpAddr;

use lifepool_engine::Author;
use lifepool_protocol::{Access, ErrorCode, Keys, Refusal, Role};
use serde::{Deserialize, Serialize};

use super::caller::{Caller, Visitor};
use super::secrets::KeyDigest;

const MAX_RECORDS: usize = 500;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AccessPolicy {
    pub(crate) keys: Keys,
    pub(crate) moderation: Vec<ModerationRecord>,
    /// In a match, the key of each team that people play. It makes them editors.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) seats: Vec<String>,
}

/// What a host has decided about one person.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ModerationRecord {
    pub(crate) author: Author,
    pub(crate) name: String,
    pub(crate) color: String,
    /// In place of what their link gives. It lets nobody in.
    pub(crate) role: Option<Role>,
    /// The renewals that a promotion outlasts: those of the links that they did not come by.
    #[serde(default)]
    pub(crate) outlasts: Vec<Role>,
    pub(crate) muted: bool,
    pub(crate) banned: bool,
    pub(crate) banned_address: Option<IpAddr>,
}

impl ModerationRecord {
    fn changes_anything(&self) -> bool {
        self.role.is_some() || self.muted || self.banned
    }
}

impl AccessPolicy {
    pub(crate) fn record(&self, author: Author) -> Option<&ModerationRecord> {
        self.moderation.iter().find(|record| record.author == author)
    }

    pub(crate) fn is_muted(&self, visitor: &Visitor) -> bool {
        visitor.role < Role::Host && self.record(visitor.caller.author).is_some_and(|it| it.muted)
    }

    /// Refuses the chat, pings and labels of somebody who is muted.
    pub(crate) fn permit_words(&self, visitor: &Visitor) -> Result<(), Refusal> {
        if self.is_muted(visitor) {
            return Err(ErrorCode::Forbidden.because("The host has muted you."));
        }
        Ok(())
    }

    pub(crate) fn admit(&self, caller: Caller, access: Access) -> Result<Visitor, Refusal> {
        let role = match self.role_by_link(&caller, access)? {
            Role::Host => Role::Host,
            by_link => self.role_by_moderation(&caller)?.unwrap_or(by_link),
        };
        Ok(Visitor { role: if caller.only_watches { Role::Viewer } else { role }, caller })
    }

    /// The role of the key that they show, if it is one of this world's.
    pub(crate) fn link_of(&self, caller: &Caller) -> Option<Role> {
        let (Keys { host, editor, viewer }, key) = (&self.keys, caller.key?);
        let links = [(host, Role::Host), (editor, Role::Editor), (viewer, Role::Viewer)];
        let own = links
            .into_iter()
            .find_map(|(own, role)| key.matches(KeyDigest::of(own)).then_some(role));
        own.or(self.seat_held_by(caller).map(|_| Role::Editor))
            .or(caller.is_admin.then_some(Role::Host))
    }

    fn seat_held_by(&self, caller: &Caller) -> Option<usize> {
        self.seats.iter().position(|seat| caller.holds(KeyDigest::of(seat)))
    }

    /// The team whose key they show, unless they only watch.
    pub(crate) fn seat_of(&self, caller: &Caller) -> Option<usize> {
        self.seat_held_by(caller).filter(|_| !caller.only_watches)
    }

    /// Returns the old key. Those who were promoted after coming by it are no longer.
    pub(crate) fn renew(&mut self, role: Role, key: String) -> String {
        for record in self.moderation.iter_mut().filter(|it| !it.outlasts.contains(&role)) {
            record.role.take_if(|given| *given == Role::Editor && role != Role::Host);
        }
        self.moderation.retain(ModerationRecord::changes_anything);
        let Keys { host, editor, viewer } = &mut self.keys;
        let slot = match role {
            Role::Host => host,
            Role::Editor => editor,
            _ => viewer,
        };
        std::mem::replace(slot, key)
    }

    fn role_by_link(&self, caller: &Caller, access: Access) -> Result<Role, Refusal> {
        let refuse = |message| ErrorCode::Unauthorized.because(message);
        match (caller.key, access) {
            (Some(_), _) => self
                .link_of(caller)
                .ok_or_else(|| refuse("That key does not open this world. Ask for a new link.")),
            (None, Access::Open) => Ok(Role::Editor),
            (None, Access::Watch) => Ok(Role::Viewer),
            (None, _) => Err(refuse("This world is private. Ask its host for a link with a key.")),
        }
    }

    fn role_by_moderation(&self, caller: &Caller) -> Result<Option<Role>, Refusal> {
        let own = self.record(caller.author);
        let role = own.and_then(|record| record.role);
        if own.is_some_and(|record| record.banned) {
            return Err(ErrorCode::Banned.because("The host has banned you from this world."));
        }
        let is_shut_out = |it: &ModerationRecord| it.banned_address == Some(caller.network);
        if role != Some(Role::Editor) && self.moderation.iter().any(is_shut_out) {
            return Err(
                ErrorCode::Banned.because("The host has banned your network from this world.")
            );
        }
        Ok(role)
    }

    /// A record that changes nothing is dropped.
    pub(crate) fn set(&mut self, record: ModerationRecord) -> Result<(), Refusal> {
        if self.record(record.author).is_none() && self.moderation.len() >= MAX_RECORDS {
            let message =
                format!("A world remembers what was decided about {MAX_RECORDS} people at most.");
            return Err(ErrorCode::Full.because(message));
        }
        self.moderation.retain(|other| other.author != record.author);
        if record.changes_anything() {
            self.moderation.push(record);
        }
        Ok(())
    }
}
