//! Visitors' reports, and the admin's decisions.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use lifepool_protocol::{GalleryMode, GalleryReview, Report};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::access::Caller;
use crate::app::App;
use crate::http::body::JsonBody;
use crate::http::error::Answer;
use crate::http::extract::{Admin, IdInPath};

/// Asks the admin to look at a creation.
#[utoipa::path(post, path = "/api/gallery/{id}/report", request_body = Report, responses((status = NO_CONTENT)))]
pub(super) async fn report(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    caller: Caller,
    JsonBody(report): JsonBody<Report>,
) -> Answer<StatusCode> {
    app.gallery.report(&id, &report.reason, &caller).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The gallery's mode, and the creations that are reported or wait for approval. For admins.
#[utoipa::path(get, path = "/api/admin/gallery", responses((status = OK, body = GalleryReview)))]
pub(super) async fn review(
    State(app): State<Arc<App>>,
    Admin(admin): Admin,
) -> Answer<Json<GalleryReview>> {
    Ok(Json(app.gallery.review(&admin).await?))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct GallerySettings {
    mode: GalleryMode,
}

/// Opens the gallery, requires approval or turns it off, on every node. For admins.
#[utoipa::path(put, path = "/api/admin/gallery", operation_id = "configure_gallery", request_body = GallerySettings, responses((status = NO_CONTENT)))]
pub(super) async fn configure(
    State(app): State<Arc<App>>,
    Admin(admin): Admin,
    JsonBody(settings): JsonBody<GallerySettings>,
) -> Answer<StatusCode> {
    app.gallery.set_mode(settings.mode, &admin).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lets a creation that waits into the gallery. For admins.
#[utoipa::path(post, path = "/api/gallery/{id}/approve", responses((status = NO_CONTENT)))]
pub(super) async fn approve(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    Admin(admin): Admin,
) -> Answer<StatusCode> {
    app.gallery.approve(&id, &admin).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Deletes the reports on a creation, which stays. For admins.
#[utoipa::path(post, path = "/api/gallery/{id}/dismiss", responses((status = NO_CONTENT)))]
pub(super) async fn dismiss(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    Admin(admin): Admin,
) -> Answer<StatusCode> {
    app.gallery.dismiss_reports(&id, &admin).await?;
    Ok(StatusCode::NO_CONTENT)
}
