//! Ways to make a world of another: forks, saves and files.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{Created, ErrorCode, Fork, Save};
use serde::Serialize;
use utoipa::ToSchema;

use super::body::{JsonBody, read_file};
use super::error::Answer;
use super::extract::{Creator, SaveInPath, Visit};
use super::jobs::JobPermit;
use super::worlds::add;
use crate::app::App;
use crate::content::settings::Settings;
use crate::content::world_file;
use crate::util::names;

/// A new world from the present, a generation or a save.
#[utoipa::path(post, path = "/api/worlds/{id}/fork", request_body = Fork, responses((status = CREATED, body = Created)))]
pub(super) async fn fork(
    State(app): State<Arc<App>>,
    visit: Visit,
    creator: Creator,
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
    let permit = visit.job_permit().await?;
    let (old, source) =
        visit.ask(move |room| Ok((room.world().settings.clone(), room.source(&fork)?))).await?;
    let suffix = if is_present { " (copy)" } else { " (fork)" };
    let room_for_name = MAX_WORLD_NAME - suffix.len();
    let name = name.unwrap_or_else(|| format!("{:.room_for_name$}{suffix}", old.name));
    let world = permit.run(move || Ok(source.into_scene()?.into())).await?;
    add(&app, creator, Settings { name, keep_running: false, ..old }, world).await
}

#[derive(Serialize, ToSchema)]
pub(super) struct Saves {
    saves: Vec<Save>,
}

/// The world's saves, oldest first.
#[utoipa::path(get, path = "/api/worlds/{id}/saves", responses((status = OK, body = Saves)))]
pub(super) async fn saves(visit: Visit) -> Answer<Json<Saves>> {
    Ok(Json(Saves { saves: visit.ask(|room| Ok(room.world().saves.list())).await? }))
}

/// A small picture of a save.
#[utoipa::path(get, path = "/api/worlds/{id}/saves/{save}/thumbnail.png", params(("save" = u64, Path)), responses((status = OK, content_type = "image/png")))]
pub(super) async fn save_thumbnail(
    visit: Visit,
    SaveInPath(save): SaveInPath,
) -> Answer<impl IntoResponse> {
    let permit = visit.job_permit().await?;
    let source = visit.ask(move |room| room.source(&Fork::builder().save(save).build())).await?;
    let headers =
        [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "private, max-age=3600")];
    Ok((headers, permit.run(move || Ok(source.into_scene()?.thumbnail())).await?))
}

/// The world as a file.
#[utoipa::path(get, path = "/api/worlds/{id}/file", responses((status = OK, body = Object)))]
pub(super) async fn download(visit: Visit) -> Answer<impl IntoResponse> {
    let permit = visit.job_permit().await?;
    let (settings, scene) = visit
        .ask(|room| Ok((room.world().settings.clone(), room.world().present().clone())))
        .await?;
    let name = settings.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let headers = [
        (header::CONTENT_TYPE, "application/json".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.lifepool\"")),
    ];
    Ok((headers, permit.run(move || Ok(world_file::write(settings, &scene))).await?))
}

/// Makes a world from such a file.
#[utoipa::path(post, path = "/api/worlds/upload", request_body(content = String, content_type = "application/octet-stream"), responses((status = CREATED, body = Created)))]
pub(super) async fn upload(
    State(app): State<Arc<App>>,
    creator: Creator,
    body: Body,
) -> Answer<Response> {
    let max_side = app.config.max_side;
    let file = read_file(&app, &creator.0, body).await?;
    let (settings, world) = JobPermit::take(&creator.0.allowance)
        .await?
        .run(move || world_file::read(file.bytes(), max_side))
        .await?;
    add(&app, creator, settings, world).await
}
