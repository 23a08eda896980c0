//! Who may do what.

use lifepool_engine::Author;
use lifepool_protocol::{Access, ErrorCode, Keys, Refusal, Role};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::room::SessionId;

/// Somebody who has been let into a world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visitor {
    pub(crate) role: Role,
    pub(crate) author: Author,
}

/// What somebody shows at the door.
#[derive(Clone, Debug)]
pub(crate) struct Credentials {
    pub(crate) key: Option<String>,
    pub(crate) player: Option<String>,
}

impl Credentials {
    pub(crate) fn admit(&self, keys: &Keys, access: Access) -> Result<Visitor, Refusal> {
        let role = match (&self.key, access) {
            (Some(key), _) => role_of(key, keys).ok_or_else(|| {
                ErrorCode::Unauthorized
                    .because("That key does not open this world. Ask for a new link.")
            })?,
            (None, Access::Open) => Role::Editor,
            (None, Access::Watch) => Role::Viewer,
            (None, Access::Private) => {
                let message = "This world is private. Ask its host for a link with a key.";
                return Err(ErrorCode::Unauthorized.because(message));
            }
        };
        let secret = self.player.as_ref().or(self.key.as_ref()).map_or("", String::as_str);
        Ok(Visitor { role, author: Author(fingerprint(secret)) })
    }
}

/// Stands for a secret, and does not give it away.
fn fingerprint(secret: &str) -> u64 {
    let digest = Sha256::digest(secret);
    u64::from_le_bytes(std::array::from_fn(|at| digest[at]))
}

fn role_of(key: &str, keys: &Keys) -> Option<Role> {
    [(&keys.host, Role::Host), (&keys.editor, Role::Editor), (&keys.viewer, Role::Viewer)]
        .into_iter()
        .find(|(own, _)| own.as_bytes().ct_eq(key.as_bytes()).into())
        .map(|(_, role)| role)
}

impl Visitor {
    /// The session that the visitor calls `name`. Nobody else can have the same one.
    pub(crate) fn session(self, name: Option<String>) -> Result<SessionId, Refusal> {
        let resends = name.is_some();
        let name = name.map_or_else(token::<26>, Ok)?;
        Ok(SessionId { number: fingerprint(&format!("{} {name}", self.author.0)), resends })
    }

    /// The one check that every change to a world passes.
    pub(crate) fn permit(self, needed: Role) -> Result<(), Refusal> {
        if self.role >= needed {
            return Ok(());
        }
        Err(ErrorCode::Forbidden.because(match needed {
            Role::Host => "Only this world's host may do that.",
            _ => "You may watch this world, but not change it. Ask for an editor's link.",
        }))
    }
}

/// Keys of 130 bits each.
pub(crate) fn new_keys() -> Result<Keys, Refusal> {
    Ok(Keys { host: token::<26>()?, editor: token::<26>()?, viewer: token::<26>()? })
}

/// Random characters of five bits each, without the letters that look like digits.
pub(crate) fn token<const LENGTH: usize>() -> Result<String, Refusal> {
    const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).map_err(|error| {
        ErrorCode::Internal.because(format!("The server has no source of randomness: {error}."))
    })?;
    Ok(bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect())
}
