//! Listing, making, reading and changing worlds.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use lifepool_engine::Ruleset;
use lifepool_protocol::{
    Created, History, Intent, Label, Lobby, NewWorld, Preset, Refusal, WorldStatus,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::body::RulesBody;
use super::error::Answer;
use super::extract::{Creator, IdInPath, Options, Visit};
use super::jobs::JobPermit;
use super::{link_preview, species_names};
use crate::access::Caller;
use crate::app::App;
use crate::cluster::{Page, PageRequest};
use crate::content::{settings, starters};
use crate::limits::Resource;
use crate::room::{Action, WorldState};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct PageOptions {
    /// A part of the name, in any case.
    search: Option<String>,
    /// The most worlds to give, up to 1,000. Without it, all are given.
    limit: Option<usize>,
    /// The `next` of the page before.
    after: Option<String>,
}

impl PageOptions {
    pub(super) fn request(&self, only_listed: bool) -> Result<PageRequest, Refusal> {
        let search = self.search.as_deref().unwrap_or_default();
        PageRequest::new(search, self.after.as_deref(), self.limit, only_listed)
    }
}

/// The worlds that are neither private nor unlisted, and what a new one may be.
#[utoipa::path(get, path = "/api/worlds", params(PageOptions), responses((status = OK, body = Lobby)))]
pub(super) async fn list(
    State(app): State<Arc<App>>,
    caller: Caller,
    Options(options): Options<PageOptions>,
) -> Answer<Json<Lobby>> {
    static RULESETS: LazyLock<Vec<Preset>> = LazyLock::new(Ruleset::presets);
    caller.allowance.check(Resource::Work)?;
    let start = Instant::now();
    let Page { worlds, next } = app.worlds.page(options.request(true)?).await?;
    let listed: Vec<_> = worlds.into_iter().map(|load| load.status).collect();
    caller.allowance.spend(Resource::Work, start.elapsed().as_secs_f64());
    let ids = listed.iter().map(|it| it.info.id.clone());
    let starters = ids.take_while(|id| starters::position(id).is_some()).collect();
    let lobby = Lobby::builder().worlds(listed).starters(starters).rulesets(RULESETS.clone());
    let lobby = lobby.maybe_next(next).only_admins_create(app.config.only_admins_create);
    Ok(Json(lobby.max_side(app.config.max_side).build()))
}

/// Makes a world.
#[utoipa::path(post, path = "/api/worlds", request_body = NewWorld, responses((status = CREATED, body = Created)))]
pub(super) async fn create(
    State(app): State<Arc<App>>,
    creator: Creator,
    RulesBody(request): RulesBody<NewWorld>,
) -> Answer<Response> {
    let max_side = app.config.max_side;
    let make = move || {
        settings::resolve(&request, max_side)
            .and_then(|(settings, world)| WorldState::new(settings, world))
    };
    let world = JobPermit::take(&creator.0.allowance).await?.run(make).await?;
    admit_running(&app, &creator, &world)?;
    add(&app, creator, world, None).await
}

/// Refuses a new world that is to keep running, if no more may.
pub(super) fn admit_running(app: &App, by: &Creator, world: &WorldState) -> Result<(), Refusal> {
    match world.settings.keep_running && !by.0.is_admin {
        true => app.services.capacity.admit_running(Some(by.0.network)),
        false => Ok(()),
    }
}

pub(super) async fn add(
    app: &App,
    Creator(creator): Creator,
    world: WorldState,
    note: Option<String>,
) -> Answer<Response> {
    let mut created = app.worlds.create(Some(&creator), world).await?;
    created.note = note;
    let location = format!("/api/worlds/{}", created.id);
    Ok((StatusCode::CREATED, [(header::LOCATION, location)], Json(created)).into_response())
}

/// Deletes a world for good, also a damaged one. For its host.
#[utoipa::path(delete, path = "/api/worlds/{id}", responses((status = NO_CONTENT)))]
pub(super) async fn delete(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    caller: Caller,
) -> Answer<StatusCode> {
    app.worlds.permit_host(&id, caller).await?;
    app.worlds.delete(&id, "deleted").await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct StatusOptions {
    /// Do not load the world for this.
    #[serde(default)]
    peek: bool,
}

/// A world's settings, generation and population.
#[utoipa::path(get, path = "/api/worlds/{id}", params(StatusOptions), responses((status = OK, body = WorldStatus)))]
pub(super) async fn status(
    visit: Visit,
    Options(options): Options<StatusOptions>,
) -> Answer<Json<WorldStatus>> {
    Ok(Json(if options.peek {
        visit.room.summary().status.clone()
    } else {
        let caller = visit.visitor.caller.clone();
        visit.ask(move |room| Ok(room.status_for(&caller))).await?
    }))
}

/// How far back history reaches, and who did what.
#[utoipa::path(get, path = "/api/worlds/{id}/history", responses((status = OK, body = History)))]
pub(super) async fn history(visit: Visit) -> Answer<Json<History>> {
    Ok(Json(visit.ask(|room| Ok(room.world().timeline.history())).await?))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Labels {
    labels: Vec<Label>,
}

/// The world's labels, oldest first.
#[utoipa::path(get, path = "/api/worlds/{id}/labels", responses((status = OK, body = Labels)))]
pub(super) async fn labels(visit: Visit) -> Answer<Json<Labels>> {
    let list = |world: &WorldState| world.labels.list(&world.id, world.present());
    Ok(Json(Labels { labels: visit.ask(move |room| Ok(list(room.world()))).await? }))
}

/// A small picture of the world.
#[utoipa::path(get, path = "/api/worlds/{id}/thumbnail.png", responses((status = OK, content_type = "image/png")))]
pub(super) async fn thumbnail(visit: Visit) -> Answer<impl IntoResponse> {
    let headers = [(header::CONTENT_TYPE, "image/png")];
    Ok((headers, visit.room.thumbnail().await?))
}

/// The same picture in 1200 × 630 pixels, for chat apps.
#[utoipa::path(get, path = "/api/worlds/{id}/preview.png", responses((status = OK, content_type = "image/png")))]
pub(super) async fn preview(visit: Visit) -> Answer<impl IntoResponse> {
    link_preview::picture(visit.job_permit().await?, visit.room.thumbnail().await?).await
}

/// One intent. It is answered once it is applied and saved.
///
/// In `paint` and `draw`, a species may be given by its name.
#[utoipa::path(post, path = "/api/worlds/{id}/intents", request_body = Intent, responses((status = OK, body = Done)))]
pub(super) async fn intent(
    visit: Visit,
    RulesBody(intent): RulesBody<serde_json::Value>,
) -> Answer<Json<Done>> {
    let intent = species_names::read_intent(&visit, intent).await?;
    act(visit, Action::Intent(intent)).await
}

/// A change is applied and saved.
#[derive(Serialize, ToSchema)]
pub(super) struct Done {
    generation: u64,
}

pub(super) async fn act(visit: Visit, action: Action) -> Answer<Json<Done>> {
    let generation = visit.room.act(visit.visitor, action).await?;
    Ok(Json(Done { generation }))
}
