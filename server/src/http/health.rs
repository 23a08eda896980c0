//! `GET /healthz`.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::App;
use crate::room::Condition;

/// A damaged world is no reason to restart or bypass the server, so that is still a 200.
pub(super) async fn report(State(worlds): App) -> (StatusCode, Json<Value>) {
    let damaged = worlds.count(Condition::Damaged);
    let mut body = json!({
        "status": if damaged == 0 { "ok" } else { "degraded" },
        "loaded_worlds": worlds.count(Condition::Loaded),
        "damaged_worlds": damaged,
    });
    let Some(trouble) = worlds.services.storage.trouble() else {
        return (StatusCode::OK, Json(body));
    };
    body["status"] = json!("failing");
    body["error"] = json!(trouble.error);
    body["message"] = json!(trouble.message);
    (StatusCode::SERVICE_UNAVAILABLE, Json(body))
}
