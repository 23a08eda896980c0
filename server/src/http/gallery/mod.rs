//! The gallery's routes.

mod browsing;
mod moderating;
mod publishing;

use std::sync::Arc;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::app::App;

pub(super) fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(browsing::list))
        .routes(routes!(browsing::show, publishing::remove))
        .routes(routes!(browsing::thumbnail))
        .routes(routes!(browsing::preview))
        .routes(routes!(browsing::animation))
        .routes(routes!(browsing::like, browsing::unlike))
        .routes(routes!(publishing::publish))
        .routes(routes!(publishing::play))
        .routes(routes!(moderating::report))
        .routes(routes!(moderating::review, moderating::configure))
        .routes(routes!(moderating::approve))
        .routes(routes!(moderating::dismiss))
}
