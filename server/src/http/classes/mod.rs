//! The routes of classes. `docs/teachers.md` describes them.

mod as_host;
mod joining;
mod teaching;

use std::sync::Arc;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::app::App;

pub(super) fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(joining::own_assignment, teaching::create))
        .routes(routes!(joining::hand_in))
        .routes(routes!(joining::assignment, teaching::delete))
        .routes(routes!(joining::join))
        .routes(routes!(teaching::results))
        .routes(routes!(teaching::results_csv))
        .routes(routes!(teaching::freeze))
        .routes(routes!(teaching::remove_pupil))
}
