//! `GET /api/worlds/ID/animation.gif`.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use lifepool_engine::{Animation, Replay};
use lifepool_protocol::{Area, ErrorCode, Refusal};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::watch;

use super::error::Answer;
use super::extract::{Options, Visit};
use super::jobs::JobPermit;
use super::large_answers::in_pieces;
use super::patterns::Crop;
use crate::app::App;
use crate::limits::JobQueue;

/// In tiles stepped: under a minute.
const MAX_WORK: u64 = 1 << 24;
/// Between slices of this much, the job looks whether it is still wanted.
const SLICE: u64 = 1 << 14;

#[derive(Clone, Copy, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct GifOptions {
    from: Option<u64>,
    generations: Option<u32>,
    every: Option<u64>,
    delay: Option<u32>,
    #[serde(default)]
    progress: bool,
}

/// An animation of a stretch of the past or the future.
#[utoipa::path(get, path = "/api/worlds/{id}/animation.gif", params(GifOptions, Crop), responses((status = OK, content_type = "image/gif")))]
pub(super) async fn render(
    State(app): State<Arc<App>>,
    visit: Visit,
    Options(options): Options<GifOptions>,
    Options(crop): Options<Crop>,
) -> Answer<Response> {
    let (area, generations) = (crop.area()?, options.generations.unwrap_or(100).into());
    let every = Animation::spacing(generations, options.every)?;
    let permit = JobPermit::take_in(JobQueue::GifExport, visit.allowance()).await?;
    let (first, replay) = visit
        .ask(move |room| {
            let first = options.from.unwrap_or(room.world().present().generation);
            Ok((first, room.world().timeline.replay_from(first)?))
        })
        .await?;
    let moments = (first..=first + generations).step_by(every as usize).collect();
    let (report, percent) = watch::channel(0);
    let job =
        permit.run(move || record(replay, moments, area, options.delay.unwrap_or(70), &report));
    if !options.progress {
        return Ok(([(header::CONTENT_TYPE, "image/gif")], job.await?).into_response());
    }

    // The file is counted as soon as it is made, whether or not the client still reads.
    let job = tokio::spawn(async move {
        let file = job.await?;
        let heading = format!("{}\n", json!({"bytes": file.len()}));
        in_pieces(
            &app,
            visit.visitor.caller.limited_address,
            [heading.into_bytes(), file].concat().into(),
        )
    });
    let lines = stream::unfold(percent, async |mut percent| {
        percent.changed().await.ok()?;
        let line = format!("{}\n", json!({"percent": *percent.borrow_and_update()}));
        Some((Bytes::from(line), percent))
    });
    let ending = stream::once(async {
        match job.await.map_err(crate::util::task_failed).flatten() {
            Ok(pieces) => pieces.left_stream(),
            Err(why) => stream::iter([format!("{}\n", json!(why)).into()]).right_stream(),
        }
    });
    // Or else nginx would hold the progress back.
    let headers = [("content-type", "application/octet-stream"), ("x-accel-buffering", "no")];
    Ok((headers, Body::from_stream(lines.chain(ending.flatten()).map(Ok::<_, Infallible>)))
        .into_response())
}

fn record(
    mut replay: Replay,
    moments: Vec<u64>,
    area: Option<Area>,
    delay: u32,
    report: &watch::Sender<usize>,
) -> Result<Vec<u8>, Refusal> {
    let (mut animation, mut work) = (None, 0);
    for (index, generation) in moments.iter().enumerate() {
        let scene = loop {
            if report.is_closed() || work > MAX_WORK {
                let message = "That takes too long to record. Choose fewer generations.";
                return Err(ErrorCode::OutOfRange.because(message));
            }
            let mut budget = SLICE;
            let scene = replay.advance_to(*generation, &mut budget).cloned();
            work += SLICE - budget;
            if let Some(scene) = scene {
                break scene;
            }
        };
        let mut gif = animation.map_or_else(|| Animation::new(&scene, area, delay), Ok)?;
        gif.add(&scene)?;
        animation = Some(gif);
        let percent = 100 * (index + 1) / moments.len();
        report.send_if_modified(|reported| std::mem::replace(reported, percent) != percent);
    }
    animation.map_or(Ok(Vec::new()), Animation::finish)
}
