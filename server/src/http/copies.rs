//! Ways to make a world of another: forks, saves and files.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{Created, ErrorCode, Fork, Save};
use serde::Serialize;
use utoipa::ToSchema;

use super::App;
use super::body::{JsonBody, read_file};
use super::error::Answer;
use super::extract::{Maker, SaveInPath, Visit};
use super::jobs::Turn;
use super::worlds::add;
use crate::settings::Settings;
use crate::{names, world_file};

/// A new world from the present, a generation or a save.
#[utoipa::path(post, path = "/api/worlds/{id}/fork", request_body = Fork, responses((status = CREATED, body = Created)))]
pub(super) async fn fork(
    State(worlds): App,
    visit: Visit,
    maker: Maker,
    JsonBody(mut fork): JsonBody<Fork>,
) -> Answer<Response> {
    let is_present = fork.generation.is_none() && fork.save.is_none();
    if (fork.save.is_some() && fork.generation.is_some())
        || (fork.before.is_some() && fork.generation.is_none())
    {
        let message = "Give a save, or a generation with or without `before`, or neither.";
        return Err(ErrorCode::Malformed.because(message).into());
    }
    let name = fork.name.take().map(|name| names::checked(&name, MAX_WORLD_NAME)).transpose()?;
    let turn = visit.turn().await?;
    let (old, source) = visit.ask(move |room| Ok((room.settings(), room.source(&fork)?))).await?;
    let suffix = if is_present { " (copy)" } else { " (fork)" };
    let room_for_name = MAX_WORLD_NAME - suffix.len();
    let name = name.unwrap_or_else(|| format!("{:.room_for_name$}{suffix}", old.name));
    let world = turn.run(move || Ok(source.into_scene()?.into())).await?;
    add(&worlds, maker, Settings { name, keep_running: false, ..old }, world).await
}

#[derive(Serialize, ToSchema)]
pub(super) struct Saves {
    saves: Vec<Save>,
}

/// The world's saves, oldest first.
#[utoipa::path(get, path = "/api/worlds/{id}/saves", responses((status = OK, body = Saves)))]
pub(super) async fn saves(visit: Visit) -> Answer<Json<Saves>> {
    Ok(Json(Saves { saves: visit.ask(|room| Ok(room.saves())).await? }))
}

/// A small picture of a save.
#[utoipa::path(get, path = "/api/worlds/{id}/saves/{save}/thumbnail.png", params(("save" = u64, Path)), responses((status = OK, content_type = "image/png")))]
pub(super) async fn save_thumbnail(
    visit: Visit,
    SaveInPath(save): SaveInPath,
) -> Answer<impl IntoResponse> {
    let turn = visit.turn().await?;
    let source = visit.ask(move |room| room.source(&Fork::builder().save(save).build())).await?;
    let headers =
        [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "private, max-age=3600")];
    Ok((headers, turn.run(move || Ok(source.into_scene()?.thumbnail())).await?))
}

/// The world as a file.
#[utoipa::path(get, path = "/api/worlds/{id}/file", responses((status = OK, body = Object)))]
pub(super) async fn download(visit: Visit) -> Answer<impl IntoResponse> {
    let turn = visit.turn().await?;
    let (settings, scene) = visit.ask(|room| Ok((room.settings(), room.present().clone()))).await?;
    let name = settings.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let headers = [
        (header::CONTENT_TYPE, "application/json".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.lifepool\"")),
    ];
    Ok((headers, turn.run(move || Ok(world_file::write(settings, &scene))).await?))
}

/// Makes a world from such a file.
#[utoipa::path(post, path = "/api/worlds/upload", request_body(content = String, content_type = "application/octet-stream"), responses((status = CREATED, body = Created)))]
pub(super) async fn upload(State(worlds): App, maker: Maker, body: Body) -> Answer<Response> {
    let max_side = worlds.config.max_side;
    let file = read_file(&worlds, &maker.0, body).await?;
    let (settings, world) = Turn::take(&maker.0.allowance)
        .await?
        .run(move || world_file::read(file.bytes(), max_side))
        .await?;
    add(&worlds, maker, settings, world).await
}
