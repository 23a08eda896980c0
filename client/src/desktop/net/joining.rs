//! Chooses the key with which to join a world.

use lifepool_client::{Error, Identity, Session, WorldUrl};
use lifepool_protocol::{ErrorCode, Role};

use crate::desktop::profile::ProfileData;

/// How the player got in.
#[derive(Clone, Default)]
pub(crate) struct Admission {
    /// The key that was let in.
    pub(crate) key: Option<String>,
    /// Refused keys that may have been for watching. With any of these, the player only watches.
    pub(crate) lost_keys: Vec<String>,
}

/// The keys to try, each with the role that it is known to give.
pub(super) fn keys_for(url: &WorldUrl, data: &ProfileData) -> Vec<(String, Role)> {
    let held = |role| Some((data.known(url)?.key(role)?.clone(), role));
    let [host, editor, viewer] = [Role::Host, Role::Editor, Role::Viewer].map(held);
    let linked = url.key().map(|key| {
        let known = [&host, &editor].into_iter().flatten().find(|it| it.0 == key);
        (key.into(), known.map_or(Role::Viewer, |it| it.1))
    });
    let seat = data.known(url).and_then(|it| it.seat()).map(|key| (key.clone(), Role::Editor));
    // A friend's link must not cost the host their role, and no key but a seat's plays a match.
    [seat, host, linked, editor, viewer].into_iter().flatten().collect()
}

/// Tries each key, and then the link as it is, whose refusal is the one to show.
pub(super) async fn join(
    url: WorldUrl,
    mut who: Identity,
    keys: Vec<(String, Role)>,
) -> Result<(Session, Admission), Error> {
    let mut lost_keys = Vec::new();
    for (key, role) in keys {
        match Session::join(url.with_key(&key), who.clone()).await {
            Err(Error::Refused(refusal)) if refusal.error == ErrorCode::Unauthorized => {
                lost_keys.extend((role == Role::Viewer).then_some(key));
                who.only_watch = !lost_keys.is_empty();
            }
            outcome => return Ok((outcome?, Admission { key: Some(key), lost_keys })),
        }
    }
    Ok((Session::join(url, who).await?, Admission { key: None, lost_keys }))
}
