//! The web client's files.

use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};
use lifepool_protocol::ErrorCode;

use super::error::Answer;
use super::gate::EMBED_POLICY;

pub(super) async fn app() -> Answer<Response> {
    respond("index.html")
}

/// The only page that other sites may frame.
pub(super) async fn embed() -> Answer<impl IntoResponse> {
    Ok(([(header::CONTENT_SECURITY_POLICY, EMBED_POLICY)], app().await?))
}

pub(super) async fn file(uri: Uri) -> Answer<Response> {
    respond(uri.path().trim_start_matches('/'))
}

fn respond(path: &str) -> Answer<Response> {
    let (media_type, content) = lifepool_web::file(path)
        .ok_or_else(|| ErrorCode::NotFound.because("There is nothing at this address."))?;
    // The names under assets/ hold a hash of their content.
    let caching =
        if path.starts_with("assets/") { "max-age=31536000, immutable" } else { "no-cache" };
    let headers = [(header::CONTENT_TYPE, media_type.as_str()), (header::CACHE_CONTROL, caching)];
    Ok((headers, content).into_response())
}
