//! Listing, making, reading and changing worlds.

use std::sync::{Arc, LazyLock};

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use lifepool_engine::{Ruleset, World};
use lifepool_protocol::{History, Intent, Lobby, NewWorld, Preset, WorldStatus};
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::Answer;
use super::extract::{JsonBody, Options, Visit};
use super::{App, offload};
use crate::room::Action;
use crate::settings::Settings;
use crate::worlds::Worlds;
use crate::{access, settings};

pub(super) async fn list(State(worlds): App) -> Json<Lobby> {
    static RULESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
        let rulesets = Ruleset::built_in().flat_map(Ruleset::parse);
        let preset = |rules: Ruleset| {
            Preset::builder().name(&rules.palette().name).about(&rules.palette().about).build()
        };
        rulesets.map(preset).collect()
    });
    let lobby = Lobby::builder().worlds(worlds.listed()).rulesets(RULESETS.clone());
    Json(lobby.max_side(worlds.config.max_side).build())
}

pub(super) async fn create(
    State(worlds): App,
    JsonBody(wish): JsonBody<NewWorld>,
) -> Answer<Response> {
    let max_side = worlds.config.max_side;
    let (settings, world) = offload(move || settings::resolve(&wish, max_side)).await?;
    add(&worlds, settings, world).await
}

pub(super) async fn add(
    worlds: &Arc<Worlds>,
    settings: Settings,
    world: World,
) -> Answer<Response> {
    let created = worlds.add(access::token::<10>()?, settings, world).await?;
    let location = format!("/api/worlds/{}", created.id);
    Ok((StatusCode::CREATED, [(header::LOCATION, location)], Json(created)).into_response())
}

pub(super) async fn delete(State(worlds): App, visit: Visit) -> Answer<StatusCode> {
    worlds.delete(visit.room, visit.visitor).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize)]
pub(super) struct StatusOptions {
    /// Do not load the world for this.
    #[serde(default)]
    peek: bool,
}

pub(super) async fn status(
    visit: Visit,
    Options(options): Options<StatusOptions>,
) -> Answer<Json<WorldStatus>> {
    Ok(Json(if options.peek {
        visit.room.status()
    } else {
        visit.room.ask(|room| Ok(room.status())).await?
    }))
}

pub(super) async fn history(visit: Visit) -> Answer<Json<History>> {
    Ok(Json(visit.room.ask(|room| Ok(room.history())).await?))
}

pub(super) async fn thumbnail(visit: Visit) -> Answer<impl IntoResponse> {
    let headers = [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "no-store")];
    Ok((headers, visit.room.thumbnail().await?))
}

pub(super) async fn intent(
    visit: Visit,
    JsonBody(intent): JsonBody<Intent>,
) -> Answer<Json<Value>> {
    act(visit, Action::Intent(intent)).await
}

pub(super) async fn act(visit: Visit, action: Action) -> Answer<Json<Value>> {
    let generation = visit.room.act(visit.visitor, action).await?;
    Ok(Json(json!({"generation": generation})))
}
