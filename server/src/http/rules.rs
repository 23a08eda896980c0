//! The routes of the rule editor, the dock and the inspector. None changes the world.

use axum::Json;
use lifepool_protocol::{
    Demo, GestureId, Inspection, Moment, RulesDraft, RulesReport, Trial, TrialRun,
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::body::RulesBody;
use super::error::Answer;
use super::extract::{Options, Visit};
use crate::content::{demos, rule_drafts};

/// A draft of rules in both its forms, with its errors and the cells that it would empty.
#[utoipa::path(post, path = "/api/worlds/{id}/rules/check", request_body = RulesDraft, responses((status = OK, body = RulesReport)))]
pub(super) async fn check(
    visit: Visit,
    RulesBody(draft): RulesBody<RulesDraft>,
) -> Answer<Json<RulesReport>> {
    let (permit, scene) =
        (visit.job_permit().await?, visit.ask(|room| Ok(room.world().present().clone())).await?);
    Ok(Json(permit.run(move || rule_drafts::report(&draft, &scene)).await?))
}

/// Steps a small world under a draft of rules.
#[utoipa::path(post, path = "/api/worlds/{id}/rules/preview", request_body = Trial, responses((status = OK, body = TrialRun)))]
pub(super) async fn preview(
    visit: Visit,
    RulesBody(trial): RulesBody<Trial>,
) -> Answer<Json<TrialRun>> {
    let (permit, scene) =
        (visit.job_permit().await?, visit.ask(|room| Ok(room.world().present().clone())).await?);
    Ok(Json(permit.run(move || rule_drafts::try_out(&trial, &scene)).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Subject {
    /// Its number in the world's rules.
    species: u8,
}

/// A short run of a small world that shows what one species does.
#[utoipa::path(get, path = "/api/worlds/{id}/rules/demo", params(Subject), responses((status = OK, body = Demo)))]
pub(super) async fn demo(visit: Visit, Options(subject): Options<Subject>) -> Answer<Json<Demo>> {
    let permit = visit.job_permit().await?;
    let rules = visit.ask(|room| Ok(room.world().present().laws.rules.clone())).await?;
    Ok(Json(permit.run(move || demos::demo(&rules, subject.species)).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Place {
    x: i32,
    y: i32,
    /// The present unless given.
    generation: Option<u64>,
    before: Option<u64>,
}

/// One cell: its neighbours, what made it what it is, and what it will become.
#[utoipa::path(get, path = "/api/worlds/{id}/cell", params(Place), responses((status = OK, body = Inspection)))]
pub(super) async fn inspect(
    visit: Visit,
    Options(place): Options<Place>,
) -> Answer<Json<Inspection>> {
    let moment = |generation| {
        Moment::builder().generation(generation).maybe_before(place.before.map(GestureId)).build()
    };
    let (permit, moment) = (visit.job_permit().await?, place.generation.map(moment));
    let inquiry = visit.ask(move |room| room.world().inquire([place.x, place.y], moment)).await?;
    Ok(Json(permit.run(|| inquiry.answer()).await?))
}
