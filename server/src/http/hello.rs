//! A client's messages, on its own socket or through another node: reading them, and its hello.

use lifepool_protocol::limits::MAX_PLAYER_NAME;
use lifepool_protocol::{ErrorCode, Hello, Refusal, Request, VERSION, Window, decode};
use serde::Deserialize;

use crate::access::{self, Caller, Credentials, Visitor};
use crate::app::App;
use crate::config::Address;
use crate::limits::Resource;
use crate::room::{JoinRequest, RoomHandle};
use crate::stream::Subscription;
use crate::util::names;

/// A hello's features are kept for as long as its connection lasts.
const MAX_FEATURES: usize = 64;
const MAX_FEATURE_BYTES: usize = 40;
/// Joining costs a keyframe, so it counts as this many messages.
const JOIN_MESSAGES: u32 = 100;

/// An error has the number of the submission, if the message seems to be one.
pub(super) fn parse(bytes: &[u8]) -> Result<Request, (Option<u32>, Refusal)> {
    #[derive(Deserialize)]
    struct Numbered {
        seq: u32,
    }
    decode(bytes).map_err(|error| {
        let message = format!("The message cannot be read: {:.200}.", error.to_string());
        (decode(bytes).ok().map(|Numbered { seq }| seq), ErrorCode::Malformed.because(message))
    })
}

/// Somebody who has said hello.
pub(super) struct Newcomer {
    pub(super) caller: Caller,
    hello: Hello,
}

impl Newcomer {
    pub(super) fn read(app: &App, first_message: &[u8], address: Address) -> Result<Self, Refusal> {
        let Request::Hello(mut hello) = parse(first_message).map_err(|(_, why)| why)? else {
            return Err(ErrorCode::Malformed.because("The first message must be hello."));
        };
        if hello.version != VERSION {
            return Err(ErrorCode::UnsupportedVersion.because(format!(
                "The client speaks protocol version {}, and this server {VERSION}. Update the older one.",
                hello.version
            )));
        }
        // Without a secret they are somebody new, and not everyone else who has none.
        let player = hello.player.take().filter(|secret| !secret.is_empty());
        let player = player.or_else(|| Some(format!("session {}", hello.session.as_ref()?)));
        let player = Some(player.map_or_else(access::new_key, Ok)?);
        let features = hello.understands.drain(..).filter(|name| name.len() <= MAX_FEATURE_BYTES);
        let caller = app.identify(Credentials {
            understands: Some(features.take(MAX_FEATURES).collect()),
            key: hello.key.take(),
            player,
            address,
            only_watches: hello.only_watch,
        });
        caller.allowance.take(Resource::Messages, JOIN_MESSAGES)?;
        Ok(Self { caller, hello })
    }

    pub(super) fn subscription(&self) -> Result<Subscription, Refusal> {
        let windows = self.hello.windows.as_deref();
        Ok(Subscription::to(windows.unwrap_or(&[Window::default()]))?
            .with_density(self.hello.density))
    }

    /// For a world that this node has.
    pub(super) fn enter(self, app: &App, id: &str) -> Result<(RoomHandle, JoinRequest), Refusal> {
        let (subscription, Self { caller, hello }) = (self.subscription(), self);
        let session = caller.session(hello.session)?;
        let (room, Visitor { caller, .. }) = app.worlds.enter(id, caller)?;
        let name = match hello.name.filter(|name| name.trim().is_empty() || !names::is_blank(name))
        {
            Some(name) => names::checked(&name, MAX_PLAYER_NAME)?,
            None => names::generated(caller.author),
        };
        Ok((room, JoinRequest { caller, name, session, subscription: subscription? }))
    }
}
