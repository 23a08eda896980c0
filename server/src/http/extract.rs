//! The parts of a request, with errors in the API's own form.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Query, RawPathParams};
use axum::http::request::Parts;
use axum::http::{HeaderValue, header};
use axum::response::IntoResponse;
use lifepool_protocol::limits::MAX_PLAYER_NAME;
use lifepool_protocol::{ErrorCode, Refusal, Role};
use percent_encoding::percent_decode;
use serde::de::DeserializeOwned;

use super::error::{Answer, Failure};
use super::gate::Client;
use super::jobs::JobPermit;
use crate::access::{Caller, Credentials, Visitor};
use crate::app::App;
use crate::limits::{Allowance, Resource};
use crate::room::{Room, RoomHandle, SceneSource};
use crate::util::names;

/// The `{id}` in the path.
pub(super) struct IdInPath(pub(super) String);

impl<S: Send + Sync> FromRequestParts<S> for IdInPath {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        Ok(Self(path_part(parts, state, "id").await))
    }
}

/// The `{pupil}` in the path.
pub(super) struct PupilInPath(pub(super) String);

impl<S: Send + Sync> FromRequestParts<S> for PupilInPath {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        Ok(Self(path_part(parts, state, "pupil").await))
    }
}

/// The `{save}` or the `{snapshot}` in the path.
pub(super) struct NumberInPath(pub(super) u64);

impl<S: Send + Sync> FromRequestParts<S> for NumberInPath {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        let text =
            path_part(parts, state, "save").await + &path_part(parts, state, "snapshot").await;
        Ok(Self(
            text.parse()
                .map_err(|_| ErrorCode::NotFound.because("Saves and snapshots go by number."))?,
        ))
    }
}

/// The `{role}` in the path.
pub(super) struct RoleInPath(pub(super) Role);

impl<S: Send + Sync> FromRequestParts<S> for RoleInPath {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        let role = serde_json::from_value(path_part(parts, state, "role").await.into());
        Ok(Self(
            role.map_err(|_| ErrorCode::NotFound.because("The keys are host, editor and viewer."))?,
        ))
    }
}

/// Empty where it is no text, which then names nothing.
async fn path_part(parts: &mut Parts, state: &(impl Send + Sync), name: &str) -> String {
    let params = RawPathParams::from_request_parts(parts, state).await.ok();
    params.iter().flatten().find(|(key, _)| *key == name).map_or("", |(_, value)| value).to_owned()
}

/// The query string.
pub(super) struct Options<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Options<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        let query = Query::try_from_uri(&parts.uri);
        Ok(Self(query.map_err(|error| ErrorCode::Malformed.because(format!("{error}.")))?.0))
    }
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let text =
            |name| parts.headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
        // Another scheme is meant for a proxy in front.
        let bearer = text("authorization").and_then(|value| {
            let (scheme, key) = value.split_once(' ')?;
            scheme.eq_ignore_ascii_case("bearer").then(|| key.trim().to_owned())
        });
        let key = text("lifepool-key").filter(|key| !key.is_empty()).map(Into::into).or(bearer);
        let player = text("lifepool-player").filter(|secret| !secret.is_empty()).map(Into::into);
        let client = parts.extensions.get::<Client>();
        let address = client
            .ok_or_else(|| ErrorCode::Internal.because("The request came past the gate."))?
            .address;
        let mut caller = app.identify(Credentials {
            key,
            player,
            address,
            only_watches: false,
            understands: None,
        });
        caller.name = parts.headers.get("lifepool-name").map(read_name).transpose()?;
        Ok(caller)
    }
}

fn read_name(header: &HeaderValue) -> Result<Arc<str>, Refusal> {
    let name = percent_decode(header.as_bytes()).decode_utf8().map_err(|_| {
        ErrorCode::Malformed
            .because("Lifepool-Name is not UTF-8. Percent-encode it, as in Zo%C3%AB for Zoë.")
    })?;
    Ok(names::checked(&name, MAX_PLAYER_NAME)?.into())
}

/// Somebody with the admin key.
pub(super) struct Admin(pub(super) Caller);

impl FromRequestParts<Arc<App>> for Admin {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        match Caller::from_request_parts(parts, app).await? {
            caller if caller.is_admin => Ok(Self(caller)),
            _ => Err(ErrorCode::Unauthorized.because("This takes the server's admin key.").into()),
        }
    }
}

/// Somebody who may make worlds.
pub(super) struct Creator(pub(super) Caller);

impl FromRequestParts<Arc<App>> for Creator {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        if app.config.only_admins_create && !caller.is_admin {
            return Err(ErrorCode::Forbidden
                .because("Only this server's admin makes worlds.")
                .into());
        }
        Ok(Self(caller))
    }
}

/// The world in the path, for a request that may at least look at it.
pub(super) struct Visit {
    pub(super) room: RoomHandle,
    pub(super) visitor: Visitor,
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let IdInPath(id) = IdInPath::from_request_parts(parts, app).await?;
        let (room, visitor) =
            app.worlds.enter(&id, Caller::from_request_parts(parts, app).await?)?;
        Ok(Self { room, visitor })
    }
}

impl Visit {
    pub(super) fn allowance(&self) -> &Allowance {
        &self.visitor.caller.allowance
    }

    pub(super) async fn job_permit(&self) -> Result<JobPermit, Refusal> {
        JobPermit::take(self.allowance()).await
    }

    /// A small picture of a scene that never changes.
    pub(super) async fn thumbnail<F>(self, find: F) -> Answer<impl IntoResponse + use<F>>
    where
        F: FnOnce(&mut Room) -> Result<SceneSource, Refusal> + Send + 'static,
    {
        let (permit, source) = (self.job_permit().await?, self.ask(find).await?);
        let headers =
            [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "private, max-age=3600")];
        Ok((headers, permit.run(move || Ok(source.into_scene()?.thumbnail())).await?))
    }

    /// As [`RoomHandle::ask`], as part of the visitor's work.
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Room) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let caller = self.visitor.caller.clone();
        self.room
            .ask(move |room| {
                let allowance = &caller.allowance;
                room.note_visit(&caller);
                allowance.check(Resource::Work).and_then(|()| allowance.timed(|| question(room)))
            })
            .await
    }
}
