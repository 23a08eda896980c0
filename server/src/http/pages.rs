//! The web client's files.

use std::borrow::Cow;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use lifepool_protocol::{Access, Creation, ErrorCode, WorldInfo};

use super::error::Answer;
use super::extract::IdInPath;
use super::gate::EMBED_POLICY;
use super::link_preview::LinkPreview;
use super::public_url::PublicUrl;
use crate::access::Caller;
use crate::app::App;

pub(super) async fn app() -> Answer<Response> {
    Ok(find("index.html")?.into_response())
}

/// The same page, one folder down. It names its files by relative paths, so that a proxy can serve
/// it under any path.
pub(super) async fn nested() -> Answer<Response> {
    previewed(None)
}

/// That page, with what chat apps show of a link to it.
fn previewed(preview: Option<(LinkPreview, PublicUrl)>) -> Answer<Response> {
    let (headers, page) = find("index.html")?;
    let page = String::from_utf8_lossy(&page).replace("=\"./", "=\"../");
    let with_tags = preview.map(|(preview, root)| preview.add_to(&page, &root));
    Ok((headers, with_tags.unwrap_or(page)).into_response())
}

/// A private world's page is the same as that of a world that does not exist.
pub(super) async fn world(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    root: PublicUrl,
) -> Answer<Response> {
    let is_public = |world: &WorldInfo| matches!(world.access, Access::Open | Access::Watch);
    let world = app.worlds.peek(&id).await.filter(is_public);
    previewed(world.map(|world| (world_preview(world), root)))
}

fn world_preview(world: WorldInfo) -> LinkPreview {
    let usual = || "A living world of cells that you paint together.".into();
    LinkPreview {
        title: world.name,
        description: Some(world.description).filter(|it| !it.is_empty()).unwrap_or_else(usual),
        page: format!("/w/{}", world.id),
        picture: format!("/api/worlds/{}/preview.png", world.id),
        is_unlisted: world.unlisted,
    }
}

/// The page of one that is withdrawn or waits for approval has no preview.
pub(super) async fn creation(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    caller: Caller,
    root: PublicUrl,
) -> Answer<Response> {
    let creation = app.gallery.find(&id, &caller).await.ok();
    previewed(creation.map(|creation| (creation_preview(creation), root)))
}

fn creation_preview(Creation { id, title, description, .. }: Creation) -> LinkPreview {
    let usual =
        || "A living world of cells, from the gallery. Play with a copy of your own.".into();
    LinkPreview {
        title,
        description: Some(description).filter(|it| !it.is_empty()).unwrap_or_else(usual),
        page: format!("/gallery/{id}"),
        picture: format!("/api/gallery/{id}/preview.png"),
        is_unlisted: false,
    }
}

/// The way back is relative too.
pub(super) async fn without_slash(uri: Uri) -> Redirect {
    Redirect::temporary(&format!(
        "../{}",
        uri.path().trim_start_matches("/w/").trim_end_matches('/')
    ))
}

/// The only page that other sites may frame.
pub(super) async fn embed() -> Answer<impl IntoResponse> {
    Ok(([(header::CONTENT_SECURITY_POLICY, EMBED_POLICY)], nested().await?))
}

pub(super) async fn file(uri: Uri) -> Answer<Response> {
    Ok(find(uri.path().trim_start_matches('/'))?.into_response())
}

type Headers = [(header::HeaderName, String); 2];

fn find(path: &str) -> Answer<(Headers, Cow<'static, [u8]>)> {
    let (media_type, content) = lifepool_web::file(path)
        .ok_or_else(|| ErrorCode::NotFound.because("There is nothing at this address."))?;
    // The names under assets/ hold a hash of their content.
    let caching =
        if path.starts_with("assets/") { "max-age=31536000, immutable" } else { "no-cache" };
    Ok(([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, caching.into())], content))
}
