//! A request that waits until a world has changed, so that a bot need not poll.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use lifepool_protocol::{ChatLine, ErrorCode, Refusal, WorldStatus};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use utoipa::{IntoParams, ToSchema};

use super::error::Answer;
use super::extract::{Options, Visit};
use super::json_cells::CellsBySpecies;
use super::patterns::Crop;
use crate::app::App;
use crate::room::{Progress, Room};

/// Below the patience of proxies, and the time for which a world stays loaded by default.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct UpdateOptions {
    /// The `next` of the last answer. Without it, the answer comes at once.
    after: Option<String>,
    /// So many generations count as a change, 1 unless given. With 0, no number does.
    generations: Option<u64>,
    /// Give the cells too.
    #[serde(default)]
    cells: bool,
}

/// A world at one moment.
#[derive(Serialize, ToSchema)]
pub(super) struct Update {
    #[serde(flatten)]
    status: WorldStatus,
    /// What has been said since `after`, oldest first.
    chat: Vec<ChatLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<CellsBySpecies>,
    /// The `after` of the next request.
    next: String,
}

/// How far a bot has seen the world, and the id of the first line of chat that it has not.
fn read_cursor(text: &str) -> Result<(Progress, u64), Refusal> {
    let read = || {
        let [generation, changes, chat] = Vec::from_iter(text.split('.')).try_into().ok()?;
        let progress =
            Progress { generation: generation.parse().ok()?, changes: changes.parse().ok()? };
        Some((progress, chat.parse().ok()?))
    };
    read().ok_or_else(|| ErrorCode::Malformed.because("Give an answer's `next` as `after`."))
}

/// Waits up to 25 seconds for a change, and gives the world's state, new chat and, if asked, cells.
#[utoipa::path(get, path = "/api/worlds/{id}/updates", params(UpdateOptions, Crop), responses((status = OK, body = Update)))]
pub(super) async fn wait(
    State(app): State<Arc<App>>,
    visit: Visit,
    Options(options): Options<UpdateOptions>,
    Options(crop): Options<Crop>,
) -> Answer<Json<Update>> {
    let (part, seen) = (crop.area()?, options.after.as_deref().map(read_cursor).transpose()?);
    if let Some((seen, _)) = seen {
        // This loads the world, or else its time would stand still during the wait.
        visit.ask(|_| Ok(())).await?;
        let enough = options.generations.unwrap_or(1);
        let change = visit.room.wait_for(|now| {
            now.changes != seen.changes
                || enough > 0 && now.generation.abs_diff(seen.generation) >= enough
        });
        _ = timeout(LONGEST_WAIT, app.services.stopping.run_until_cancelled(change)).await;
    }
    let (caller, unread) = (visit.visitor.caller.clone(), seen.map_or(0, |(_, chat)| chat));
    let look = move |room: &mut Room| {
        let (world, Progress { generation, changes }) = (room.world(), room.progress());
        // They may have been banned while they waited.
        world.admit(&caller)?;
        let chat = world.chat.lines().map(|(_, line)| line).filter(|line| line.id >= unread);
        let next = format!("{generation}.{changes}.{}", world.chat.end().1);
        let (status, chat) = (room.status_for(&caller), chat.cloned().collect());
        Ok((
            Update { status, chat, cells: None, next },
            options.cells.then(|| world.shown().clone()),
        ))
    };
    let (mut update, scene) = visit.ask(look).await?;
    if let Some(scene) = scene {
        let list = visit.job_permit().await?.run(move || CellsBySpecies::of(&scene, part));
        update.cells = Some(list.await?);
    }
    Ok(Json(update))
}
