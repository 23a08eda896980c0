//! The routes. `docs/api.md` describes them.

mod animation;
mod copies;
mod error;
mod extract;
mod health;
mod pages;
mod patterns;
mod worlds;

use std::sync::Arc;

use axum::Router;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::{get, post};
use lifepool_protocol::{ErrorCode, Refusal, limits::MAX_REQUEST_BYTES};
use tokio::sync::Semaphore;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use crate::connection;
use crate::worlds::Worlds;
use error::{Answer, Failure};
use extract::IdInPath;

type App = State<Arc<Worlds>>;

/// The default of 128 KiB would be most of a connection's memory.
const SOCKET_BUFFER: usize = 4096;

pub(crate) fn router(worlds: Arc<Worlds>) -> Router {
    let pages = Router::new()
        .route("/", get(pages::app))
        .route("/w/{id}", get(pages::app))
        .fallback(pages::file)
        .layer(CompressionLayer::new().quality(CompressionLevel::Default));
    Router::new()
        .route("/healthz", get(health::report))
        .route("/api/library", get(patterns::library))
        .route("/api/library/{id}", get(patterns::library_pattern))
        .route("/api/library/{id}/thumbnail.png", get(patterns::library_thumbnail))
        .route("/api/worlds", get(worlds::list).post(worlds::create))
        .route("/api/worlds/upload", post(copies::upload))
        .route("/api/worlds/{id}", get(worlds::status).delete(worlds::delete))
        .route("/api/worlds/{id}/file", get(copies::download))
        .route("/api/worlds/{id}/fork", post(copies::fork))
        .route("/api/worlds/{id}/history", get(worlds::history))
        .route("/api/worlds/{id}/saves", get(copies::saves))
        .route("/api/worlds/{id}/saves/{save}/thumbnail.png", get(copies::save_thumbnail))
        .route("/api/worlds/{id}/cells", get(patterns::export).put(patterns::replace))
        .route("/api/worlds/{id}/stamps", post(patterns::stamp))
        .route("/api/worlds/{id}/animation.gif", get(animation::render))
        .route("/api/worlds/{id}/intents", post(worlds::intent))
        .route("/api/worlds/{id}/thumbnail.png", get(worlds::thumbnail))
        .route("/api/worlds/{id}/ws", get(socket))
        .merge(pages)
        .method_not_allowed_fallback(async || {
            Failure(ErrorCode::MethodNotAllowed.because("This route does not take that method."))
        })
        .with_state(worlds)
}

/// Browsers cannot read the status of a refused upgrade, so the door is behind it, at `hello`.
async fn socket(
    State(worlds): App,
    IdInPath(id): IdInPath,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Answer<Response> {
    let upgrade =
        upgrade.map_err(|_| ErrorCode::Malformed.because("This route is a WebSocket."))?;
    Ok(upgrade
        .read_buffer_size(SOCKET_BUFFER)
        .write_buffer_size(SOCKET_BUFFER)
        .max_frame_size(MAX_REQUEST_BYTES)
        .max_message_size(MAX_REQUEST_BYTES)
        .on_upgrade(move |socket| {
            worlds.services.tasks.clone().track_future(connection::serve(socket, worlds, id))
        }))
}

/// Does slow work off the I/O threads. Only a few such jobs run at once, which bounds their memory.
async fn offload<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    static JOBS: Semaphore = Semaphore::const_new(4);
    offload_in(&JOBS, work).await
}

async fn offload_in<T: Send + 'static>(
    lane: &'static Semaphore,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let permit = lane.acquire().await;
    let job = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        work()
    });
    job.await.map_err(crate::failed)?
}
