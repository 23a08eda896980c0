//! The routes that run cells under a world's rules, without changing the world.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use lifepool_protocol::{Experiment, ExperimentRun, Identification};

use super::body::read_file;
use super::error::Answer;
use super::extract::Visit;
use crate::app::App;
use crate::content::{experiments, identification};

/// About a second, in tiles stepped.
const IDENTIFY_WORK: u64 = 1 << 20;

/// Runs some cells alone, and shows what becomes of them.
#[utoipa::path(post, path = "/api/worlds/{id}/try", request_body = Experiment, responses((status = OK, body = ExperimentRun)))]
pub(super) async fn experiment(
    State(app): State<Arc<App>>,
    visit: Visit,
    body: Body,
) -> Answer<Json<ExperimentRun>> {
    let (body, max_side) =
        (read_file(&app, &visit.visitor.caller, body).await?, app.config.max_side);
    let permit = visit.job_permit().await?;
    let (scene, held) = visit.ask(|room| Ok(room.present_and_held())).await?;
    let run = move || {
        experiments::run(&body.json()?, &scene, |text| held.read(text.as_bytes(), &scene, max_side))
    };
    Ok(Json(permit.run(run).await?))
}

/// Says what a pattern does under the world's rules, on a plane with no edge.
#[utoipa::path(post, path = "/api/worlds/{id}/identify", request_body(content = String, content_type = "application/octet-stream"), responses((status = OK, body = Identification)))]
pub(super) async fn identify(
    State(app): State<Arc<App>>,
    visit: Visit,
    body: Body,
) -> Answer<Json<Identification>> {
    let (file, max_side) =
        (read_file(&app, &visit.visitor.caller, body).await?, app.config.max_side);
    let permit = visit.job_permit().await?;
    let (scene, held) = visit.ask(|room| Ok(room.present_and_held())).await?;
    let identify = move || {
        identification::of(
            &held.read(file.bytes(), &scene, max_side)?,
            scene.laws.rules,
            IDENTIFY_WORK,
        )
    };
    Ok(Json(permit.run(identify).await?))
}
