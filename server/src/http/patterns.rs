//! Cells in and out as pattern files, and the library.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use lifepool_engine::{Format, Pattern};
use lifepool_protocol::{Area, ErrorCode, Fork, Library, Refusal, Role, Stamp};
use serde::Deserialize;
use serde_json::Value;

use super::error::Answer;
use super::extract::{IdInPath, Options, Visit, read_file};
use super::{App, offload, worlds};
use crate::room::Action;
use crate::{library, stamps};

#[derive(Deserialize)]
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

#[derive(Deserialize)]
pub(super) struct Kind {
    format: Option<String>,
}

pub(super) async fn export(
    visit: Visit,
    Options(which): Options<Fork>,
    Options(crop): Options<Crop>,
    Options(kind): Options<Kind>,
) -> Answer<Response> {
    let (area, format) =
        (crop.area()?, kind.format.as_deref().map_or(Ok(Format::Rle), str::parse)?);
    let source = visit.room.ask(move |room| room.source(&which)).await?;
    let file = offload(move || {
        let scene = source.into_scene()?;
        area.map_or_else(|| scene.export(format), |area| scene.excerpt(area)?.export(format))
    });
    let media_type = if format == Format::Png { "image/png" } else { "text/plain; charset=utf-8" };
    Ok(([(header::CONTENT_TYPE, media_type)], file.await?).into_response())
}

pub(super) async fn replace(State(worlds): App, visit: Visit, body: Body) -> Answer<Json<Value>> {
    // The room checks too, but only after the work of reading the file.
    visit.visitor.permit(Role::Editor)?;
    let max_side = worlds.config.max_side;
    let file = read_file(body, max_side).await?;
    let rules = visit.room.ask(|room| Ok(room.present().laws.rules.clone())).await?;
    let pattern = offload(move || Pattern::read(&file, Some(&rules), max_side)).await?;
    worlds::act(visit, Action::Replace(pattern)).await
}

pub(super) async fn stamp(State(worlds): App, visit: Visit, body: Body) -> Answer<Json<Stamp>> {
    visit.visitor.permit(Role::Editor)?;
    let max_side = worlds.config.max_side;
    let file = read_file(body, max_side).await?;
    let scene = visit.room.ask(|room| Ok(room.present().clone())).await?;
    let (mut stamp, pattern) = offload(move || stamps::read(&file, &scene, max_side)).await?;
    if !stamp.portable {
        stamp.pattern = visit.room.ask(|room| room.hold(pattern)).await?;
    }
    Ok(Json(stamp))
}

pub(super) async fn library() -> Json<Library> {
    Json(
        Library::builder()
            .entries(library::items().iter().map(|item| item.entry.clone()).collect())
            .build(),
    )
}

pub(super) async fn library_pattern(IdInPath(id): IdInPath) -> Answer<&'static str> {
    Ok(&library::find(&id)?.rle)
}

pub(super) async fn library_thumbnail(IdInPath(id): IdInPath) -> Answer<impl IntoResponse> {
    let headers = [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=3600")];
    Ok((headers, library::find(&id)?.thumbnail()?))
}
