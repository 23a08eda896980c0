//! Who a request or a socket is from.

use std::net::IpAddr;
use std::sync::Arc;

use lifepool_engine::Author;
use lifepool_protocol::{ErrorCode, Refusal, Role};

use super::admin::AdminKey;
use super::secrets::{KeyDigest, fingerprint, new_key};
use crate::config::Address;
use crate::limits::{Allowance, Allowances};

/// What somebody shows.
pub(crate) struct Credentials {
    pub(crate) key: Option<String>,
    pub(crate) player: Option<String>,
    pub(crate) address: Address,
    pub(crate) only_watches: bool,
    /// From a socket's hello. Over HTTP nobody has to show the world.
    pub(crate) understands: Option<Arc<[String]>>,
}

/// Somebody, whichever world they are at. Its policy is asked about them again at each change.
#[derive(Clone)]
pub(crate) struct Caller {
    pub(super) key: Option<KeyDigest>,
    pub(crate) only_watches: bool,
    understands: Option<Arc<[String]>>,
    pub(crate) is_admin: bool,
    pub(crate) author: Author,
    /// What they have asked to be called, over HTTP.
    pub(crate) name: Option<Arc<str>>,
    pub(crate) network: IpAddr,
    /// What the limits per address count them under.
    pub(crate) limited_address: Option<IpAddr>,
    pub(crate) allowance: Allowance,
}

/// Somebody who has been let into a world.
#[derive(Clone)]
pub(crate) struct Visitor {
    pub(crate) caller: Caller,
    pub(crate) role: Role,
}

/// Stands for one run of numbered submissions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SessionId {
    pub(crate) number: u64,
    /// False for a client that named no session, and so never sends anything again.
    pub(crate) resends: bool,
}

impl Credentials {
    pub(crate) fn identify(self, admin_key: &AdminKey, allowances: &Allowances) -> Caller {
        let key = self.key.as_deref().map(KeyDigest::of);
        let is_admin = key.is_some_and(|key| admin_key.is(key));
        let author = Author(fingerprint(&self.player.or(self.key).unwrap_or_default()));
        let limited_address = self.address.limited().filter(|_| !is_admin);
        Caller {
            key,
            only_watches: self.only_watches,
            understands: self.understands,
            is_admin,
            author,
            name: None,
            network: self.address.network,
            limited_address,
            allowance: allowances.of(limited_address, Some(author)),
        }
    }
}

impl Caller {
    /// The session that they call `name`. Nobody else can have the same one.
    pub(crate) fn session(&self, name: Option<String>) -> Result<SessionId, Refusal> {
        let resends = name.is_some();
        let name = name.map_or_else(new_key, Ok)?;
        Ok(SessionId { number: fingerprint(&format!("{} {name}", self.author.0)), resends })
    }

    pub(crate) fn check_understands(&self, needs: &[String]) -> Result<(), Refusal> {
        let lacks = |need| self.understands.as_ref().is_some_and(|known| !known.contains(need));
        let message = "This world needs a newer Lifepool. Reload the page, or update the app.";
        match needs.iter().any(lacks) {
            true => Err(ErrorCode::UnsupportedVersion.because(message)),
            false => Ok(()),
        }
    }

    pub(crate) fn holds(&self, key: KeyDigest) -> bool {
        self.key.is_some_and(|own| own.matches(key))
    }

    /// Who they are to the gallery's likes and reports. With no secret, that is their network.
    pub(crate) fn voter(&self) -> String {
        match self.author.0 {
            author if author == fingerprint("") => self.network.to_string(),
            author => format!("{author:x}"),
        }
    }

    /// Goes on under a key that they have just made.
    pub(crate) fn swap_key(&mut self, old: &str, new: &str) {
        if self.holds(KeyDigest::of(old)) {
            self.key = Some(KeyDigest::of(new));
        }
    }
}

impl Visitor {
    pub(crate) fn permit(&self, needed: Role) -> Result<(), Refusal> {
        if self.role >= needed {
            return Ok(());
        }
        Err(ErrorCode::Forbidden.because(match needed {
            Role::Host => "Only this world's host may do that.",
            _ => "You may watch this world, but not change it. Ask for an editor's link.",
        }))
    }
}
