//! Changes pupils' copies as their host, on whichever node has each.

use axum::body::{Body, to_bytes};
use axum::http::{Method, Request};
use axum::response::Response;
use futures_util::{StreamExt, stream};
use lifepool_protocol::limits::MAX_REQUEST_BYTES;
use lifepool_protocol::{Configure, ErrorCode, Intent, Refusal};

use crate::access::Credentials;
use crate::app::App;
use crate::http::gate::Client;
use crate::http::relay::RelayedRequest;
use crate::http::routing::{Routed, route};
use crate::room::Action;
use crate::store::PupilRow;
use crate::util::task_failed;

const COPIES_AT_ONCE: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum CopyChange {
    SetFrozen(bool),
    Delete,
}

fn freezing(is_frozen: bool) -> Intent {
    Intent::Configure(Configure::builder().frozen(is_frozen).build())
}

impl CopyChange {
    /// One that fails does not keep the others from being changed.
    pub(super) async fn apply_to_all(
        self,
        app: &App,
        client: &Client,
        pupils: &[PupilRow],
    ) -> Result<(), Refusal> {
        let change = |row: PupilRow| async move {
            let why = self.apply(app, client, &row.world).await.err()?;
            Some(
                why.error.because(format!("The copy of {} was not changed. {why}", row.pupil.name)),
            )
        };
        let changes: Vec<_> = pupils.iter().cloned().map(change).collect();
        let failures: Vec<_> =
            stream::iter(changes).buffer_unordered(COPIES_AT_ONCE).collect().await;
        failures.into_iter().flatten().next().map_or(Ok(()), Err)
    }

    /// A copy that is gone needs no change.
    pub(super) async fn apply(self, app: &App, client: &Client, id: &str) -> Result<(), Refusal> {
        match self.apply_at_owner(app, client, id).await {
            Err(why) if why.error == ErrorCode::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    async fn apply_at_owner(self, app: &App, client: &Client, id: &str) -> Result<(), Refusal> {
        let mut _held_here = None;
        if let Some(cluster) = &app.cluster {
            let Some(keys) = app.worlds.keys(id).await? else { return Ok(()) };
            match route(app, cluster, id, client, &mut self.request(id, &keys.host)?).await? {
                Routed::Answered(response) => return outcome_of(response).await,
                Routed::Here(room) => _held_here = room,
                Routed::Followed(_) => return Err(task_failed("only a socket is followed")),
            }
        }
        let Self::SetFrozen(is_frozen) = self else {
            return app.worlds.delete(id, "deleted by its teacher").await;
        };
        let host = app.identify(Credentials {
            key: app.worlds.keys(id).await?.map(|keys| keys.host),
            player: None,
            address: client.address,
            only_watches: false,
            understands: None,
        });
        let (room, visitor) = app.worlds.enter(id, host)?;
        room.act(visitor, Action::Intent(freezing(is_frozen))).await.map(drop)
    }

    /// What a host would send.
    fn request(self, id: &str, key: &str) -> Result<RelayedRequest, Refusal> {
        let (method, rest, body) = match self {
            Self::SetFrozen(is_frozen) => (
                Method::POST,
                "/intents",
                serde_json::to_vec(&freezing(is_frozen)).map_err(task_failed)?,
            ),
            Self::Delete => (Method::DELETE, "", Vec::new()),
        };
        let request = Request::builder().method(method).uri(format!("/api/worlds/{id}{rest}"));
        let request = request.header("lifepool-key", key).body(Body::from(body));
        let (parts, body) = request.map_err(task_failed)?.into_parts();
        Ok(RelayedRequest { parts, body, kept: None })
    }
}

async fn outcome_of(response: Response) -> Result<(), Refusal> {
    if response.status().is_success() {
        return Ok(());
    }
    let body = to_bytes(response.into_body(), MAX_REQUEST_BYTES).await.map_err(task_failed)?;
    Err(serde_json::from_slice(&body).unwrap_or_else(task_failed))
}
