//! Ways to make a world of another: forks, saves and files.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{ErrorCode, Fork};
use serde_json::{Value, json};

use super::error::Answer;
use super::extract::{JsonBody, SaveInPath, Visit, read_file};
use super::worlds::add;
use super::{App, offload};
use crate::settings::Settings;
use crate::{names, world_file};

pub(super) async fn fork(
    State(worlds): App,
    visit: Visit,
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
    let (old, source) =
        visit.room.ask(move |room| Ok((room.settings(), room.source(&fork)?))).await?;
    let suffix = if is_present { " (copy)" } else { " (fork)" };
    let room_for_name = MAX_WORLD_NAME - suffix.len();
    let name = name.unwrap_or_else(|| format!("{:.room_for_name$}{suffix}", old.name));
    let world = offload(move || Ok(source.into_scene()?.into())).await?;
    add(&worlds, Settings { name, keep_running: false, ..old }, world).await
}

pub(super) async fn saves(visit: Visit) -> Answer<Json<Value>> {
    Ok(Json(json!({"saves": visit.room.ask(|room| Ok(room.saves())).await?})))
}

pub(super) async fn save_thumbnail(
    visit: Visit,
    SaveInPath(save): SaveInPath,
) -> Answer<impl IntoResponse> {
    let source =
        visit.room.ask(move |room| room.source(&Fork::builder().save(save).build())).await?;
    let headers =
        [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "private, max-age=3600")];
    Ok((headers, offload(move || Ok(source.into_scene()?.thumbnail())).await?))
}

pub(super) async fn download(visit: Visit) -> Answer<impl IntoResponse> {
    let (settings, scene) =
        visit.room.ask(|room| Ok((room.settings(), room.present().clone()))).await?;
    let name = settings.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let headers = [
        (header::CONTENT_TYPE, "application/json".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.lifepool\"")),
    ];
    Ok((headers, offload(move || Ok(world_file::write(settings, &scene))).await?))
}

pub(super) async fn upload(State(worlds): App, body: Body) -> Answer<Response> {
    let max_side = worlds.config.max_side;
    let file = read_file(body, max_side).await?;
    let (settings, world) = offload(move || world_file::read(&file, max_side)).await?;
    add(&worlds, settings, world).await
}
