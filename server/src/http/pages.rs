//! The web client's files.

use std::borrow::Cow;

use axum::http::{Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use lifepool_protocol::ErrorCode;

use super::error::Answer;
use super::gate::EMBED_POLICY;

pub(super) async fn app() -> Answer<Response> {
    Ok(find("index.html")?.into_response())
}

/// The same page, one folder down. It names its files by relative paths, so that a proxy can serve
/// it under any path.
pub(super) async fn nested() -> Answer<Response> {
    let (headers, page) = find("index.html")?;
    Ok((headers, String::from_utf8_lossy(&page).replace("=\"./", "=\"../")).into_response())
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
