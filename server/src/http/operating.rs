//! The routes for whoever runs the server.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use lifepool_protocol::{Gauge, Overview};
use serde_json::{Value, json};

use super::error::Answer;
use super::extract::{Admin, Options};
use super::worlds::PageOptions;
use crate::app::App;
use crate::cluster::{LoadReport, Page};
use crate::limits::Usage;

/// Whether the server can save, how many worlds are loaded or damaged, and what is nearly full.
#[utoipa::path(get, path = "/healthz", responses((status = OK, body = Object), (status = SERVICE_UNAVAILABLE, body = Object)))]
pub(super) async fn health(State(app): State<Arc<App>>) -> (StatusCode, Json<Value>) {
    // Neither is a reason to restart or bypass the server, so the answer is still a 200.
    let (damaged, nearly_full) =
        (app.worlds.registry().damaged().len(), app.services.capacity.nearly_full());
    let mut body = json!({
        "status": if damaged == 0 && nearly_full.is_empty() { "ok" } else { "degraded" },
        "loaded_worlds": app.services.capacity.used().loaded,
        "damaged_worlds": damaged,
        "nearly_full": nearly_full,
    });
    let no_lease = app.cluster.as_ref().and_then(|it| it.node.member().err());
    let Some(trouble) = no_lease.or_else(|| app.services.storage.trouble()) else {
        return (StatusCode::OK, Json(body));
    };
    body["status"] = json!("failing");
    body["error"] = json!(trouble.error);
    body["message"] = json!(trouble.message);
    (StatusCode::SERVICE_UNAVAILABLE, Json(body))
}

/// Prometheus text.
#[utoipa::path(get, path = "/metrics", responses((status = OK, body = String)))]
pub(super) async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    let used = app.services.capacity.used();
    let players =
        app.worlds.registry().collect(|world| Some(u64::from(world.status.players))).iter().sum();
    let text = app.services.metrics.render(&[
        ("lifepool_players", "Players in all worlds.", players),
        ("lifepool_connections", "Open connections.", app.connections.total().into()),
        ("lifepool_worlds", "Worlds, loaded or not.", used.worlds),
        ("lifepool_loaded_worlds", "Worlds in memory.", used.loaded),
        ("lifepool_world_memory_bytes", "What counts against max-memory-mib.", used.memory),
        ("lifepool_world_disk_bytes", "What counts against max-disk-mib.", used.disk),
    ]);
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text)
}

/// The worlds with their load, and what is used of the server's limits. For admins.
#[utoipa::path(get, path = "/api/admin", params(PageOptions), responses((status = OK, body = Overview)))]
pub(super) async fn overview(
    State(app): State<Arc<App>>,
    _: Admin,
    Options(options): Options<PageOptions>,
) -> Answer<Json<Overview>> {
    let Page { worlds, next } = app.worlds.page(options.request(false)?).await?;
    let [creations, gallery_bytes] = app.gallery.recount().await?;
    let (LoadReport { damaged, connections, memory, started, .. }, usage) =
        app.worlds.totals().await?;
    let total = |part: fn(&Usage) -> u64| usage.iter().map(part).sum::<u64>();
    let (limits, in_mib) = (&app.config.limits, |bytes: u64| bytes.div_ceil(1 << 20));
    let disk = total(|it| it.disk) + gallery_bytes;
    let gauges = [
        ("Connections", "max-connections", connections),
        ("Worlds", "max-worlds", [total(|it| it.worlds), limits.max_worlds.into()]),
        (
            "Always running",
            "max-running-worlds",
            [total(|it| it.running), limits.max_running_worlds.into()],
        ),
        ("Creations", "max-creations", [creations, limits.max_creations.into()]),
        ("Memory, MiB", "max-memory-mib", memory.map(in_mib)),
        ("Disk, MiB", "max-disk-mib", [in_mib(disk), limits.max_disk_mib.into()]),
    ];
    let gauges = gauges.map(|(label, setting, [used, limit])| {
        Gauge::builder().label(label).setting(setting).used(used).limit(limit).build()
    });
    let overview = Overview::builder()
        .worlds(worlds)
        .maybe_next(next)
        .damaged(damaged.into_iter().collect())
        .gauges(gauges.into());
    Ok(Json(overview.uptime_seconds(crate::util::unix_time().saturating_sub(started)).build()))
}
