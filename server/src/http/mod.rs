//! The routes. `docs/api.md` describes them, and each one's first line is its OpenAPI summary.

mod animation;
mod body;
mod copies;
mod error;
mod extract;
mod gate;
mod hosting;
mod jobs;
mod openapi;
mod operating;
mod pages;
mod patterns;
mod relay;
mod routing;
mod rules;
mod worlds;

use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::get;
use axum::{Extension, Json, Router, middleware};
use lifepool_protocol::ErrorCode;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::connection;
use crate::worlds::Worlds;
use error::{Answer, Failure};
use extract::IdInPath;
use gate::Client;

type App = State<Arc<Worlds>>;

/// The default of 128 KiB would be most of a connection's memory.
const SOCKET_BUFFER: usize = 4096;

pub(crate) fn router(worlds: Arc<Worlds>) -> Router {
    let pages = Router::new()
        .route("/", get(pages::app))
        .route("/admin", get(pages::app))
        .route("/w/{id}", get(pages::app))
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
        .routes(routes!(worlds::history))
        .routes(routes!(worlds::intent))
        .routes(routes!(worlds::thumbnail))
        .routes(routes!(hosting::keys))
        .routes(routes!(hosting::renew))
        .routes(routes!(hosting::people))
        .routes(routes!(copies::upload))
        .routes(routes!(copies::download))
        .routes(routes!(copies::fork))
        .routes(routes!(copies::saves))
        .routes(routes!(copies::save_thumbnail))
        .routes(routes!(patterns::export, patterns::replace))
        .routes(routes!(patterns::stamp))
        .routes(routes!(rules::check))
        .routes(routes!(rules::preview))
        .routes(routes!(rules::inspect))
        .routes(routes!(animation::render))
        .routes(routes!(socket))
        .split_for_parts();
    let description = Arc::new(openapi::complete(description));
    api.route_layer(middleware::from_fn_with_state(worlds.clone(), routing::to_owner))
        .route("/api/openapi.json", get(async move || Json((*description).clone())))
        .merge(pages)
        .method_not_allowed_fallback(async || {
            Failure(ErrorCode::MethodNotAllowed.because("This route does not take that method."))
        })
        .layer(middleware::from_fn_with_state(worlds.clone(), gate::pass))
        .with_state(worlds)
}

/// The WebSocket. Its key travels in `hello`, since browsers cannot read a refused upgrade.
#[utoipa::path(get, path = "/api/worlds/{id}/ws", responses((status = SWITCHING_PROTOCOLS)))]
async fn socket(
    State(worlds): App,
    IdInPath(id): IdInPath,
    Extension(client): Extension<Client>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Answer<Response> {
    let upgrade =
        upgrade.map_err(|_| ErrorCode::Malformed.because("This route is a WebSocket."))?;
    let most = worlds.config.limits.max_message_bytes as usize;
    Ok(upgrade
        .read_buffer_size(SOCKET_BUFFER)
        .write_buffer_size(SOCKET_BUFFER)
        .max_frame_size(most)
        .max_message_size(most)
        .on_upgrade(move |socket| {
            worlds.services.tasks.clone().track_future(async move {
                connection::serve(
                    socket,
                    &worlds,
                    &id,
                    client.refusal.map_or(Ok(client.address), Err),
                )
                .await;
                drop((client.slot, client.room));
            })
        }))
}
