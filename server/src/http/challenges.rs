//! The campaign, and making, sharing and comparing challenges.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use lifepool_engine::Challenge;
use lifepool_protocol::{self as wire, Campaign, ChallengeRecord, Created, PlayChallenge};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::body::{JsonBody, read_file};
use super::copies::attachment;
use super::error::Answer;
use super::extract::{Creator, IdInPath, Visit};
use super::jobs::JobPermit;
use super::worlds::add;
use crate::app::App;
use crate::content::campaign;
use crate::room::{ChallengeSource, Room, WorldState};

/// In generations a second.
const SLOWEST_RUN: u32 = 15;

pub(super) fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(list, upload))
        .routes(routes!(thumbnail))
        .routes(routes!(play))
        .routes(routes!(download, author))
        .routes(routes!(placed))
        .routes(routes!(record))
}

/// The challenges that come with Lifepool.
#[utoipa::path(get, path = "/api/challenges", operation_id = "list_challenges", responses((status = OK, body = Campaign)))]
async fn list() -> Json<Campaign> {
    Json(campaign::describe())
}

/// A small picture of how one of those begins.
#[utoipa::path(get, path = "/api/challenges/{id}/thumbnail.png", operation_id = "challenge_thumbnail", responses((status = OK, content_type = "image/png")))]
async fn thumbnail(IdInPath(id): IdInPath) -> Answer<impl IntoResponse> {
    let headers = [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=3600")];
    Ok((headers, campaign::find(&id)?.start().thumbnail()))
}

/// Makes an unlisted world in which to solve one of those.
#[utoipa::path(post, path = "/api/challenges/{id}/play", operation_id = "play_challenge", request_body = PlayChallenge, responses((status = CREATED, body = Created)))]
async fn play(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    creator: Creator,
    JsonBody(request): JsonBody<PlayChallenge>,
) -> Answer<Response> {
    let max_side = app.config.max_side;
    let make = move || {
        let challenge = campaign::find(&id)?;
        challenge.start().grid.size().checked(max_side)?;
        let placed =
            request.solution.map(|it| challenge.read_solution(it.as_bytes())).transpose()?;
        let source = Some(ChallengeSource::Campaign(id));
        WorldState::of_challenge(challenge.clone(), source, &placed.unwrap_or_default())
    };
    let world = JobPermit::take(&creator.0.allowance).await?.run(make).await?;
    add(&app, creator, world, None).await
}

/// Makes an unlisted world in which to solve a challenge file.
#[utoipa::path(post, path = "/api/challenges", operation_id = "upload_challenge", request_body(content = String, content_type = "application/octet-stream"), responses((status = CREATED, body = Created)))]
async fn upload(State(app): State<Arc<App>>, creator: Creator, body: Body) -> Answer<Response> {
    let (file, max_side) = (read_file(&app, &creator.0, body).await?, app.config.max_side);
    let make = move || {
        let challenge = Challenge::read(file.bytes())?;
        challenge.start().grid.size().checked(max_side)?;
        WorldState::of_challenge(challenge, None, &[])
    };
    let world = JobPermit::take(&creator.0.allowance).await?.run(make).await?;
    add(&app, creator, world, None).await
}

/// Makes a challenge that begins with this world's cells, in a new world. If this world is a
/// challenge itself, the new one has the same start.
#[utoipa::path(post, path = "/api/worlds/{id}/challenge", operation_id = "make_challenge", request_body = wire::Challenge, responses((status = CREATED, body = Created)))]
async fn author(
    State(app): State<Arc<App>>,
    visit: Visit,
    creator: Creator,
    JsonBody(definition): JsonBody<wire::Challenge>,
) -> Answer<Response> {
    let look = |room: &mut Room| {
        let world = room.world();
        let start = world.game.challenge().map_or(world.present(), |it| it.challenge.start());
        Ok((start.clone(), world.settings.speed))
    };
    let (permit, (start, speed)) = (visit.job_permit().await?, visit.ask(look).await?);
    // A short run in a fast world is slowed to two seconds, so that it can be followed.
    let last = definition.goals.iter().filter_map(|it| it.until.or(it.at).or(it.by)).max();
    let speed = speed.min(SLOWEST_RUN.max(last.unwrap_or(0) / 2));
    let make = move || {
        WorldState::of_challenge(Challenge::new(definition, &start, Some(speed))?, None, &[])
    };
    add(&app, creator, permit.run(make).await?, None).await
}

/// This world's challenge as a file. A new one must have been won here first.
#[utoipa::path(get, path = "/api/worlds/{id}/challenge", operation_id = "download_challenge", responses((status = OK, content_type = "application/toml")))]
async fn download(visit: Visit) -> Answer<impl IntoResponse> {
    let permit = visit.job_permit().await?;
    let challenge = visit.ask(|room| room.world().game.challenge()?.to_share()).await?;
    let name = attachment(&format!("{}.toml", challenge.definition().title));
    let headers =
        [(header::CONTENT_TYPE, "application/toml".into()), (header::CONTENT_DISPOSITION, name)];
    Ok((headers, permit.run(move || challenge.write()).await?))
}

/// The cells that are placed in this world's challenge, as RLE of the world's size.
#[utoipa::path(get, path = "/api/worlds/{id}/solution", responses((status = OK, content_type = "text/plain")))]
async fn placed(visit: Visit) -> Answer<String> {
    let write = |room: &mut Room| {
        let challenge = &room.world().game.challenge()?.challenge;
        Ok(challenge.write_solution(&challenge.placed_in(&room.world().present().grid)))
    };
    Ok(visit.ask(write).await?)
}

/// Enters this world's best win for its challenge's record, and gives that record.
#[utoipa::path(post, path = "/api/worlds/{id}/record", responses((status = OK, body = ChallengeRecord)))]
async fn record(State(app): State<Arc<App>>, visit: Visit) -> Answer<Json<ChallengeRecord>> {
    let entry = visit.ask(|room| Ok(room.world().game.challenge()?.entry_for_record())).await?;
    Ok(Json(app.gallery.record(entry, &visit.visitor.caller).await?))
}
