//! Listing, making, reading and changing worlds.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use lifepool_engine::{Pattern, Ruleset};
use lifepool_protocol::{Intent, Lobby, NewWorld, Preset, WorldStatus};
use serde_json::{Value, json};

use super::error::Answer;
use super::extract::{JsonBody, Visit, read_body};
use super::{App, offload};
use crate::room::Action;
use crate::{access, settings};

pub(super) async fn list(State(worlds): App) -> Json<Lobby> {
    static RULESETS: std::sync::LazyLock<Vec<Preset>> = std::sync::LazyLock::new(|| {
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
) -> Answer<impl IntoResponse> {
    let max_side = worlds.config.max_side;
    let (settings, world) = offload(move || settings::resolve(&wish, max_side)).await?;
    let created = worlds.add(access::token::<10>()?, settings, world)?;
    let location = format!("/api/worlds/{}", created.id);
    Ok((StatusCode::CREATED, [(header::LOCATION, location)], Json(created)))
}

pub(super) async fn status(visit: Visit) -> Answer<Json<WorldStatus>> {
    Ok(Json(visit.room.look().await?.status))
}

pub(super) async fn cells(visit: Visit) -> Answer<String> {
    let world = visit.room.look().await?.world;
    Ok(offload(move || Ok(world.to_rle())).await?)
}

pub(super) async fn thumbnail(visit: Visit) -> Answer<impl IntoResponse> {
    let world = visit.room.look().await?.world;
    let render = move || Ok(crate::thumbnail::render(world.grid(), world.laws().rules.palette()));
    let headers = [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "no-store")];
    Ok((headers, offload(render).await?))
}

pub(super) async fn replace_cells(
    State(worlds): App,
    visit: Visit,
    body: Body,
) -> Answer<Json<Value>> {
    let max_side = worlds.config.max_side;
    // Room for the RLE of the largest world, full of noise.
    let file = read_body(body, (2 * max_side.pow(2) as usize).max(1 << 20)).await?;
    let rules = visit.room.look().await?.world.laws().rules.clone();
    let pattern = offload(move || Pattern::read(&file, Some(&rules), max_side)).await?;
    act(visit, Action::Replace(pattern)).await
}

pub(super) async fn intent(
    visit: Visit,
    JsonBody(intent): JsonBody<Intent>,
) -> Answer<Json<Value>> {
    act(visit, Action::Intent(intent)).await
}

async fn act(visit: Visit, action: Action) -> Answer<Json<Value>> {
    let generation = visit.room.act(visit.visitor, action).await?;
    Ok(Json(json!({"generation": generation})))
}
