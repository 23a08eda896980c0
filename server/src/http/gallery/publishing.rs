//! From a world to a creation, and from a creation to a world.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use lifepool_protocol::{
    Access, Created, ErrorCode, Fork, Play, Publish, Published, Refusal, Role,
};

use crate::access::Caller;
use crate::app::App;
use crate::app::gallery::{Credits, Publication};
use crate::http::body::JsonBody;
use crate::http::copies::check_source;
use crate::http::error::Answer;
use crate::http::extract::{Creator, IdInPath, Visit};
use crate::http::jobs::JobPermit;
use crate::http::worlds::add;
use crate::limits::Resource;
use crate::room::{ChallengeSource, RecordEntry, Room, WorldState};

fn permit_publishing(role: Role, access: Access) -> Result<(), Refusal> {
    let refuse = |message| Err(ErrorCode::Forbidden.because(message));
    match (role, access) {
        (Role::Host, _) => Ok(()),
        (_, Access::Private) => refuse("This world is private, so only its host may publish it."),
        (Role::Editor, _) => Ok(()),
        _ => refuse("You may watch this world, but not publish it. Ask for an editor's link."),
    }
}

/// Freezes the present, a generation or a save as a creation in the gallery.
#[utoipa::path(post, path = "/api/worlds/{id}/publish", request_body = Publish, responses((status = CREATED, body = Published)))]
pub(super) async fn publish(
    State(app): State<Arc<App>>,
    visit: Visit,
    JsonBody(request): JsonBody<Publish>,
) -> Answer<Response> {
    let caller = &visit.visitor.caller;
    app.gallery.check_on(caller).await?;
    let access = visit.room.summary().status.info.access;
    permit_publishing(visit.visitor.role, access)?;
    caller.allowance.take(Resource::Gallery, 1)?;
    let Publish { generation, before, save, .. } = request;
    let which =
        Fork::builder().maybe_generation(generation).maybe_before(before).maybe_save(save).build();
    check_source(&which)?;

    let permit = visit.job_permit().await?;
    let look = move |room: &mut Room| {
        let entry = room.world().game.challenge().ok().map(|game| game.entry_for_record());
        Ok((room.world().settings.clone(), entry, room.freezer(&which)?))
    };
    let (settings, entry, freeze) = visit.ask(look).await?;
    let credits = Credits::checked(&request, &settings.description)?;
    let is_unlisted = request.unlisted == Some(true);
    let prepare = move || Publication::new(credits, &freeze()?, settings.remix_of, is_unlisted);
    let published = app.gallery.publish(permit.run(prepare).await?, caller).await?;
    if let Some(entry) = entry {
        // Its author's win is the first record. Without that, it is published all the same.
        let source = Some(ChallengeSource::Creation(published.id.clone()));
        _ = app.gallery.record(RecordEntry { source, ..entry }, caller).await;
    }
    let location = format!("/api/gallery/{}", published.id);
    Ok((StatusCode::CREATED, [(header::LOCATION, location)], Json(published)).into_response())
}

/// Makes an unlisted world of a creation.
#[utoipa::path(post, path = "/api/gallery/{id}/play", request_body = Play, responses((status = CREATED, body = Created)))]
pub(super) async fn play(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    creator: Creator,
    JsonBody(play): JsonBody<Play>,
) -> Answer<Response> {
    let creation = app.gallery.find(&id, &creator.0).await?;
    let permit = JobPermit::take(&creator.0.allowance).await?;
    let (unpack, max_side) =
        (app.gallery.fetch_world(&creation, &creator.0).await?, app.config.max_side);
    let make = move || {
        let words = [creation.title, creation.description];
        let mut thawed = unpack()?.into_world(words, &play, max_side)?;
        // A remix would give an unlisted creation's link away.
        thawed.settings.remix_of = (!creation.unlisted).then(|| creation.id.clone());
        WorldState::of_thawed(thawed, Some(ChallengeSource::Creation(creation.id)))
    };
    add(&app, creator, permit.run(make).await?, None).await
}

/// Takes a creation out of the gallery for good. It takes the key that publishing gave, or the admin's.
#[utoipa::path(delete, path = "/api/gallery/{id}", operation_id = "remove_creation", responses((status = NO_CONTENT)))]
pub(super) async fn remove(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    caller: Caller,
) -> Answer<StatusCode> {
    app.gallery.remove(&id, &caller).await?;
    Ok(StatusCode::NO_CONTENT)
}
