//! Starting a match, and looking ahead in one.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use lifepool_engine::{Arena, Match};
use lifepool_protocol::{Arenas, Created, ErrorCode, LookAhead, NewMatch};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::body::JsonBody;
use super::error::Answer;
use super::extract::{Creator, IdInPath, Visit};
use super::worlds::add;
use crate::app::App;
use crate::content::settings;
use crate::room::{Room, WorldState};

pub(super) fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(arenas))
        .routes(routes!(thumbnail))
        .routes(routes!(create))
        .routes(routes!(look_ahead))
}

/// Where matches can be played.
#[utoipa::path(get, path = "/api/arenas", responses((status = OK, body = Arenas)))]
async fn arenas() -> Json<Arenas> {
    Json(Arenas::builder().arenas(Arena::all().iter().map(|it| it.about.clone()).collect()).build())
}

/// A small picture of an arena.
#[utoipa::path(get, path = "/api/arenas/{id}/thumbnail.png", operation_id = "arena_thumbnail", responses((status = OK, content_type = "image/png")))]
async fn thumbnail(IdInPath(id): IdInPath) -> Answer<impl IntoResponse> {
    let headers = [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=3600")];
    Ok((headers, Arena::find(Some(&id))?.thumbnail()))
}

/// Makes the world of a match, with a key for each seat.
#[utoipa::path(post, path = "/api/matches", operation_id = "create_match", request_body = NewMatch, responses((status = CREATED, body = Created)))]
async fn create(
    State(app): State<Arc<App>>,
    creator: Creator,
    JsonBody(request): JsonBody<NewMatch>,
) -> Answer<Response> {
    // Nobody may know the seed, or they could work out the computer's plan.
    let game = Match::new(&request, getrandom::u64().map_err(crate::util::task_failed)?)?;
    game.arena().start.grid.size().checked(app.config.max_side)?;
    let (settings, seats) = (settings::for_match(game.arena())?, 2 - request.computer.iter().len());
    add(&app, creator, WorldState::of_match(game, settings, seats)?, None).await
}

/// For a seat's key: the coming round, if only this team's plan landed.
#[utoipa::path(get, path = "/api/worlds/{id}/look-ahead", responses((status = OK, body = LookAhead)))]
async fn look_ahead(visit: Visit) -> Answer<Json<LookAhead>> {
    let (permit, caller) = (visit.job_permit().await?, visit.visitor.caller.clone());
    let prepare = move |room: &mut Room| {
        let no_seat = || ErrorCode::Forbidden.because("Looking ahead takes a seat in a match.");
        let (game, team) = room.world().seat(&caller).ok_or_else(no_seat)?;
        game.look_ahead(team, room.world().present())
    };
    let run = visit.ask(prepare).await?;
    Ok(Json(permit.run(|| Ok(run())).await?))
}
