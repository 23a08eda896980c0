//! Ways to make a world of another: forks, saves, files and recovery.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{Created, ErrorCode, Fork, Save, SaveId};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::body::{JsonBody, read_file};
use super::error::Answer;
use super::extract::{Creator, IdInPath, NumberInPath, Options, Visit};
use super::jobs::JobPermit;
use super::worlds::{add, admit_running};
use crate::app::App;
use crate::content::settings::Settings;
use crate::content::world_file;
use crate::room::{WorldState, salvage};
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
    check_source(&fork)?;
    let name = fork.name.take().map(|name| names::checked(&name, MAX_WORLD_NAME)).transpose()?;
    let (permit, unlisted) = (visit.job_permit().await?, fork.unlisted);
    let (old, labels, source) = visit
        .ask(move |room| {
            Ok((room.world().settings.clone(), room.world().labels.clone(), room.source(&fork)?))
        })
        .await?;
    let suffix = if is_present { " (copy)" } else { " (fork)" };
    let room_for_name = MAX_WORLD_NAME - suffix.len();
    let name = name.unwrap_or_else(|| format!("{:.room_for_name$}{suffix}", old.name));
    let settings = Settings {
        name,
        unlisted: unlisted.unwrap_or(old.unlisted),
        keep_running: false,
        class: None,
        frozen: false,
        ..old
    };
    let make = move || {
        let scene = source.into_scene()?;
        let labels = labels.copied(&scene);
        Ok(WorldState::new(settings, scene.into())?.with_labels(labels))
    };
    add(&app, creator, permit.run(make).await?, None).await
}

pub(super) fn check_source(fork: &Fork) -> Answer<()> {
    if (fork.save.is_some() && fork.generation.is_some())
        || (fork.before.is_some() && fork.generation.is_none())
    {
        let message = "Give a save, or a generation with or without `before`, or neither.";
        return Err(ErrorCode::Malformed.because(message).into());
    }
    Ok(())
}

#[derive(Serialize, ToSchema)]
pub(super) struct Saves {
    saves: Vec<Save>,
}

/// The world's saves, oldest first.
#[utoipa::path(get, path = "/api/worlds/{id}/saves", responses((status = OK, body = Saves)))]
pub(super) async fn saves(visit: Visit) -> Answer<Json<Saves>> {
    Ok(Json(Saves {
        saves: visit.ask(|room| Ok(room.world().saves.list(&room.world().id))).await?,
    }))
}

/// A small picture of a save.
#[utoipa::path(get, path = "/api/worlds/{id}/saves/{save}/thumbnail.png", params(("save" = u64, Path)), responses((status = OK, content_type = "image/png")))]
pub(super) async fn save_thumbnail(
    visit: Visit,
    NumberInPath(save): NumberInPath,
) -> Answer<impl IntoResponse> {
    visit.thumbnail(move |room| room.source(&Fork::builder().save(SaveId(save)).build())).await
}

/// The world as a file.
#[utoipa::path(get, path = "/api/worlds/{id}/file", responses((status = OK, body = Object)))]
pub(super) async fn download(visit: Visit) -> Answer<impl IntoResponse> {
    let permit = visit.job_permit().await?;
    let copy = |world: &WorldState| {
        (world.settings.clone(), world.present().clone(), world.labels.copied(world.present()))
    };
    let (settings, scene, labels) = visit.ask(move |room| Ok(copy(room.world()))).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/json".to_owned()),
        (header::CONTENT_DISPOSITION, attachment(&format!("{}.lifepool", settings.name))),
    ];
    Ok((headers, permit.run(move || Ok(world_file::write(settings, &scene, labels))).await?))
}

/// The plain `filename` is for clients that know no other, and may hold only ASCII.
pub(super) fn attachment(name: &str) -> String {
    let name = name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "-");
    let plain = name.replace(|it: char| !it.is_ascii_alphanumeric() && it != '.', "-");
    format!(
        "attachment; filename=\"{plain}\"; filename*=UTF-8''{}",
        utf8_percent_encode(&name, NON_ALPHANUMERIC)
    )
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct UploadOptions {
    /// Whether the lobby leaves the world out; as in the file unless given.
    unlisted: Option<bool>,
}

/// Makes a world from such a file.
#[utoipa::path(post, path = "/api/worlds/upload", params(UploadOptions), request_body(content = String, content_type = "application/octet-stream"), responses((status = CREATED, body = Created)))]
pub(super) async fn upload(
    State(app): State<Arc<App>>,
    creator: Creator,
    Options(options): Options<UploadOptions>,
    body: Body,
) -> Answer<Response> {
    let config = app.config.clone();
    let file = read_file(&app, &creator.0, body).await?;
    let read = move || {
        let (mut settings, world, labels) = world_file::read(file.bytes(), &config)?;
        settings.unlisted = options.unlisted.unwrap_or(settings.unlisted);
        Ok(WorldState::new(settings, world)?.with_labels(labels))
    };
    let mut world = JobPermit::take(&creator.0.allowance).await?.run(read).await?;
    let mut note = None;
    if let Err(why) = admit_running(&app, &creator, &world) {
        world.settings.keep_running = false;
        note = Some(format!("This world stops when nobody is in it. {why}"));
    }
    add(&app, creator, world, note).await
}

/// Makes a new world of what is intact in a damaged one, which stays as it is. For its host.
#[utoipa::path(post, path = "/api/worlds/{id}/recover", responses((status = CREATED, body = Created)))]
pub(super) async fn recover(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    creator: Creator,
) -> Answer<Response> {
    app.worlds.permit_host(&id, creator.0.clone()).await?;
    match async { app.worlds.find(&id)?.ask(|_| Ok(())).await }.await {
        Ok(()) => return Err(ErrorCode::NothingToDo.because("This world is not damaged.").into()),
        Err(why) if why.error != ErrorCode::Damaged => return Err(why.into()),
        Err(_) => {}
    }
    let (permit, storage) =
        (JobPermit::take(&creator.0.allowance).await?, app.services.storage.clone());
    let (world, note) = permit.run(move || salvage(&storage, &id)).await?;
    add(&app, creator, world, Some(note)).await
}
