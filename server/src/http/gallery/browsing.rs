//! Looking at creations, and liking them.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use lifepool_protocol::limits::{MAX_GALLERY_PAGE, MAX_SEARCH};
use lifepool_protocol::{Creation, ErrorCode, GalleryPage};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::access::Caller;
use crate::app::App;
use crate::app::gallery::{PictureKind, page_start};
use crate::http::error::Answer;
use crate::http::extract::{IdInPath, Options};
use crate::http::jobs::JobPermit;
use crate::http::link_preview;
use crate::store::{CreationFilter, CreationOrder};

const USUAL_PAGE: usize = 24;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ListOptions {
    /// Words that must all occur in the title, the author's name, the description or the rules' name.
    #[serde(default)]
    search: String,
    #[serde(default)]
    #[param(inline)]
    order: CreationOrder,
    /// Only those with rules that are not built in.
    #[serde(default)]
    own_rules: bool,
    /// Only challenges.
    #[serde(default)]
    challenges: bool,
    /// Only the remixes of this creation.
    remix_of: Option<String>,
    /// The `next` of the page before.
    after: Option<String>,
    /// 24 unless given, and 100 at most.
    limit: Option<usize>,
}

/// A page of the gallery's creations.
#[utoipa::path(get, path = "/api/gallery", operation_id = "list_creations", params(ListOptions), responses((status = OK, body = GalleryPage)))]
pub(super) async fn list(
    State(app): State<Arc<App>>,
    caller: Caller,
    Options(options): Options<ListOptions>,
) -> Answer<Json<GalleryPage>> {
    let ListOptions { search, order, own_rules, challenges, remix_of, after, limit } = options;
    if search.chars().count() > MAX_SEARCH {
        let message = format!("A search is {MAX_SEARCH} characters at most.");
        return Err(ErrorCode::OutOfRange.because(message).into());
    }
    let unknown = || ErrorCode::Malformed.because("`after` takes the `next` of the page before.");
    let after = after.map(|next| page_start(&next).ok_or_else(unknown)).transpose()?;
    let filter = CreationFilter {
        search,
        only_own_rules: own_rules,
        only_challenges: challenges,
        remix_of,
        order,
        after,
    };
    let limit = limit.unwrap_or(USUAL_PAGE).clamp(1, MAX_GALLERY_PAGE);
    Ok(Json(app.gallery.page(filter, limit, &caller).await?))
}

/// One creation.
#[utoipa::path(get, path = "/api/gallery/{id}", operation_id = "show_creation", responses((status = OK, body = Creation)))]
pub(super) async fn show(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    caller: Caller,
) -> Answer<Json<Creation>> {
    Ok(Json(app.gallery.find(&id, &caller).await?))
}

/// A small picture of a creation.
#[utoipa::path(get, path = "/api/gallery/{id}/thumbnail.png", operation_id = "creation_thumbnail", responses((status = OK, content_type = "image/png")))]
pub(super) async fn thumbnail(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    caller: Caller,
) -> Answer<Response> {
    send_picture(&app, &id, PictureKind::Thumbnail, &caller).await
}

/// The same picture in 1200 × 630 pixels, for chat apps.
#[utoipa::path(get, path = "/api/gallery/{id}/preview.png", operation_id = "creation_preview", responses((status = OK, content_type = "image/png")))]
pub(super) async fn preview(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    caller: Caller,
) -> Answer<impl IntoResponse> {
    let thumbnail = picture(&app, &id, PictureKind::Thumbnail, &caller).await?;
    link_preview::picture(JobPermit::take(&caller.allowance).await?, thumbnail).await
}

/// A small animation of a creation's first seconds.
#[utoipa::path(get, path = "/api/gallery/{id}/animation.gif", operation_id = "creation_animation", responses((status = OK, content_type = "image/gif")))]
pub(super) async fn animation(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    caller: Caller,
) -> Answer<Response> {
    send_picture(&app, &id, PictureKind::Animation, &caller).await
}

async fn send_picture(app: &App, id: &str, kind: PictureKind, caller: &Caller) -> Answer<Response> {
    let headers = [
        (header::CONTENT_TYPE, kind.media_type()),
        (header::CACHE_CONTROL, "private, max-age=3600"),
    ];
    Ok((headers, picture(app, id, kind, caller).await?).into_response())
}

async fn picture(app: &App, id: &str, kind: PictureKind, caller: &Caller) -> Answer<Bytes> {
    let (creation, cache) = (app.gallery.find(id, caller).await?, &app.gallery.pictures);
    if let Some(picture) = cache.get(id, kind) {
        return Ok(picture);
    }
    let permit = JobPermit::take(&caller.allowance).await?;
    // A class that opens the gallery together waits here, and the first one makes it for all.
    if let Some(picture) = cache.get(id, kind) {
        return Ok(picture);
    }
    let unpack = app.gallery.fetch_world(&creation, caller).await?;
    let picture = permit.run(move || kind.render(unpack()?)).await?;
    cache.insert(id, kind, picture.clone());
    Ok(picture)
}

/// Likes a creation, once for each player.
#[utoipa::path(put, path = "/api/gallery/{id}/like", responses((status = OK, body = Creation)))]
pub(super) async fn like(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    caller: Caller,
) -> Answer<Json<Creation>> {
    Ok(Json(app.gallery.set_liked(&id, true, &caller).await?))
}

/// Takes that like back.
#[utoipa::path(delete, path = "/api/gallery/{id}/like", responses((status = OK, body = Creation)))]
pub(super) async fn unlike(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    caller: Caller,
) -> Answer<Json<Creation>> {
    Ok(Json(app.gallery.set_liked(&id, false, &caller).await?))
}
