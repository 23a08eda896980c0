//! The routes. `docs/api.md` describes them, and each one's first line is its OpenAPI summary.

use std::sync::Arc;

use axum::routing::get;
use axum::{Json, Router, middleware};
use lifepool_protocol::ErrorCode;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::error::Failure;
use super::{
    challenges, classes, copies, following, gallery, gate, gif_export, hosting, large_answers,
    matches, named_rules, openapi, operating, pages, patterns, routing, rules, socket, updates,
    workbench, worlds,
};
use crate::app::App;

pub(super) fn router(app: Arc<App>) -> Router {
    let pages = Router::new()
        .route("/", get(pages::app))
        .route("/admin", get(pages::app))
        .route("/w/{id}", get(pages::world))
        .route("/challenges", get(pages::app))
        .route("/match", get(pages::app))
        .route("/class", get(pages::app))
        .route("/class/{code}", get(pages::nested))
        .route("/teach/{code}", get(pages::nested))
        .route("/gallery", get(pages::app))
        .route("/gallery/", get(pages::nested))
        .route("/gallery/{id}", get(pages::creation))
        .route("/w/{id}/", get(pages::without_slash))
        .route("/embed/{id}", get(pages::embed))
        .fallback(pages::file)
        .layer(CompressionLayer::new().quality(CompressionLevel::Default));
    let (api, description) = OpenApiRouter::with_openapi(openapi::outline())
        .routes(routes!(operating::health))
        .routes(routes!(operating::metrics))
        .routes(routes!(operating::overview))
        .routes(routes!(patterns::library))
        .routes(routes!(patterns::library_pattern))
        .routes(routes!(patterns::library_thumbnail))
        .routes(routes!(worlds::list, worlds::create))
        .routes(routes!(worlds::status, worlds::delete))
        .routes(routes!(updates::wait))
        .routes(routes!(worlds::history))
        .routes(routes!(worlds::intent))
        .routes(routes!(worlds::thumbnail))
        .routes(routes!(worlds::preview))
        .routes(routes!(worlds::labels))
        .routes(routes!(hosting::keys))
        .routes(routes!(hosting::renew))
        .routes(routes!(hosting::people))
        .routes(routes!(hosting::snapshots))
        .routes(routes!(hosting::snapshot_thumbnail))
        .routes(routes!(copies::recover))
        .routes(routes!(copies::upload))
        .routes(routes!(copies::download))
        .routes(routes!(copies::fork))
        .routes(routes!(copies::saves))
        .routes(routes!(copies::save_thumbnail))
        .routes(routes!(patterns::export, patterns::replace))
        .routes(routes!(patterns::stamp))
        .routes(routes!(rules::check))
        .routes(routes!(rules::preview))
        .routes(routes!(rules::demo))
        .routes(routes!(rules::inspect))
        .routes(routes!(named_rules::list))
        .routes(routes!(named_rules::surprise))
        .routes(routes!(named_rules::growth))
        .routes(routes!(named_rules::animation))
        .routes(routes!(named_rules::picture))
        .routes(routes!(workbench::experiment))
        .routes(routes!(workbench::identify))
        .routes(routes!(gif_export::render))
        .routes(routes!(socket::socket))
        .merge(gallery::routes())
        .merge(challenges::routes())
        .merge(matches::routes())
        .merge(classes::routes())
        .split_for_parts();
    let description = Arc::new(openapi::complete(description));
    api.route_layer(middleware::from_fn_with_state(app.clone(), large_answers::count))
        .route_layer(middleware::from_fn_with_state(app.clone(), routing::to_owner))
        .route("/api/openapi.json", get(async move || Json((*description).clone())))
        .route(following::PATH, get(following::accept))
        .merge(pages)
        .method_not_allowed_fallback(async || {
            Failure(ErrorCode::MethodNotAllowed.because("This route does not take that method."))
        })
        .layer(middleware::from_fn_with_state(app.clone(), gate::pass))
        .with_state(app)
}
