//! Cells in and out as pattern files, and the library.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use lifepool_engine::{Format, Pattern, Scene};
use lifepool_protocol::{Area, ErrorCode, Fork, Library, Refusal, Role, Stamp};
use serde::Deserialize;
use utoipa::IntoParams;

use super::body::{read_file, read_message};
use super::error::Answer;
use super::extract::{IdInPath, Options, Visit};
use super::json_cells::{CellsBySpecies, JsonCells};
use super::worlds;
use super::worlds::Done;
use crate::app::App;
use crate::content::{library, stamps};
use crate::room::Action;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Crop {
    x: Option<i32>,
    y: Option<i32>,
    width: Option<u32>,
    height: Option<u32>,
}

impl Crop {
    pub(super) fn area(&self) -> Result<Option<Area>, Refusal> {
        match *self {
            Self { x: None, y: None, width: None, height: None } => Ok(None),
            Self { x: Some(x), y: Some(y), width: Some(width), height: Some(height) } => {
                Ok(Some(Area { x, y, width, height }))
            }
            _ => Err(ErrorCode::Malformed.because("Give all of x, y, width and height, or none.")),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Kind {
    /// `rle`, `mc`, `cells`, `png` or `json`.
    format: Option<String>,
    /// Whether RLE is written for Golly: dead edges add `:Pw,h` to its rule.
    bounded: Option<bool>,
}

/// The cells of the present, a generation or a save.
#[utoipa::path(get, path = "/api/worlds/{id}/cells", params(Crop, Kind, ("generation" = Option<u64>, Query), ("before" = Option<u64>, Query), ("save" = Option<u64>, Query)), responses((status = OK, content(("text/plain"), ("image/png"), (JsonCells = "application/json")))))]
pub(super) async fn export(
    visit: Visit,
    Options(which): Options<Fork>,
    Options(crop): Options<Crop>,
    Options(kind): Options<Kind>,
) -> Answer<Response> {
    let (area, name) = (crop.area()?, kind.format.as_deref().unwrap_or("rle"));
    let format =
        (!name.eq_ignore_ascii_case("json")).then(|| name.parse::<Format>()).transpose()?;
    let permit = visit.job_permit().await?;
    let source = visit.ask(move |room| room.source(&which)).await?;
    let answer = permit.run(move || {
        let scene = source.into_scene()?;
        let generation = scene.generation;
        let body = match format {
            Some(format) => file_of(scene, area, format, kind.bounded == Some(true))?,
            None => Json(JsonCells { generation, cells: CellsBySpecies::of(&scene, area)? })
                .into_response(),
        };
        Ok(([("lifepool-generation", generation.to_string())], body).into_response())
    });
    Ok(answer.await?)
}

fn file_of(
    scene: Scene,
    area: Option<Area>,
    format: Format,
    is_bounded: bool,
) -> Result<Response, Refusal> {
    let scene = area.map(|area| scene.excerpt(area)).transpose()?.unwrap_or(scene);
    let file = match format {
        Format::Rle if is_bounded => scene.to_bounded_rle().into(),
        _ => scene.export(format)?,
    };
    let media_type = if format == Format::Png { "image/png" } else { "text/plain; charset=utf-8" };
    Ok(([(header::CONTENT_TYPE, media_type)], file).into_response())
}

/// Replaces the cells with a pattern file. For editors.
#[utoipa::path(put, path = "/api/worlds/{id}/cells", request_body(content = String, content_type = "application/octet-stream"), responses((status = OK, body = Done)))]
pub(super) async fn replace(
    State(app): State<Arc<App>>,
    visit: Visit,
    body: Body,
) -> Answer<Json<Done>> {
    // The room checks too, but only after the work of reading the file.
    visit.visitor.permit(Role::Editor)?;
    let file = read_file(&app, &visit.visitor.caller, body).await?;
    let laws = visit.ask(|room| Ok(room.world().present().laws.clone())).await?;
    let pattern = visit
        .job_permit()
        .await?
        .run(move || Pattern::read_as(file.bytes(), app.config.reading(&laws)))
        .await?;
    worlds::act(visit, Action::Replace(pattern)).await
}

/// Reads a pattern file for pasting. A large one is for editors.
#[utoipa::path(post, path = "/api/worlds/{id}/stamps", request_body(content = String, content_type = "application/octet-stream"), responses((status = OK, body = Stamp)))]
pub(super) async fn stamp(
    State(app): State<Arc<App>>,
    visit: Visit,
    body: Body,
) -> Answer<Json<Stamp>> {
    // What a viewer reads is not held for them, so it must be small.
    let file = match visit.visitor.permit(Role::Editor) {
        Ok(()) => read_file(&app, &visit.visitor.caller, body).await?,
        Err(_) => read_message(&app, body, 0).await?,
    };
    let scene = visit.ask(|room| Ok(room.world().present().clone())).await?;
    let (mut stamp, pattern) = visit
        .job_permit()
        .await?
        .run(move || stamps::read(file.bytes(), &scene, &app.config))
        .await?;
    if let Some(pattern) = pattern {
        visit.visitor.permit(Role::Editor)?;
        stamp.pattern = visit.ask(|room| room.hold(pattern)).await?;
    }
    Ok(Json(stamp))
}

/// The built-in patterns and scenes.
#[utoipa::path(get, path = "/api/library", responses((status = OK, body = Library)))]
pub(super) async fn library() -> Json<Library> {
    Json(
        Library::builder()
            .entries(library::items().iter().map(|item| item.entry.clone()).collect())
            .build(),
    )
}

/// One of them, as RLE.
#[utoipa::path(get, path = "/api/library/{id}", responses((status = OK, body = String)))]
pub(super) async fn library_pattern(IdInPath(id): IdInPath) -> Answer<&'static str> {
    Ok(&library::find(&id)?.rle)
}

/// A small picture of one of them.
#[utoipa::path(get, path = "/api/library/{id}/thumbnail.png", responses((status = OK, content_type = "image/png")))]
pub(super) async fn library_thumbnail(IdInPath(id): IdInPath) -> Answer<impl IntoResponse> {
    let headers = [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=3600")];
    Ok((headers, library::find(&id)?.thumbnail()?))
}
