//! The routes of the rule browser.

use axum::Json;
use axum::http::header;
use axum::response::IntoResponse;
use lifepool_engine::Ruleset;
use lifepool_protocol::{Growth, NamedRule, NamedRules, NewRules};
use serde::Deserialize;
use utoipa::IntoParams;

use super::body::RulesBody;
use super::error::Answer;
use super::extract::Options;
use super::jobs::JobPermit;
use crate::access::Caller;
use crate::content::named_rules::{self, Pictures};
use crate::content::{growth, surprise};

/// Well-known rules of every family.
#[utoipa::path(get, path = "/api/rules", responses((status = OK, body = NamedRules)))]
pub(super) async fn list() -> Json<NamedRules> {
    Json(NamedRules::builder().rules(named_rules::all().cloned().collect()).build())
}

/// A random rule under which a soup neither dies nor boils.
#[utoipa::path(post, path = "/api/rules/surprise", responses((status = OK, body = NamedRule)))]
pub(super) async fn surprise(caller: Caller) -> Answer<Json<NamedRule>> {
    let permit = JobPermit::take(&caller.allowance).await?;
    Ok(Json(permit.run(|| surprise::find(&mut fastrand::Rng::new())).await?))
}

/// Whether something fills empty space without end under some rules.
#[utoipa::path(post, path = "/api/rules/growth", request_body = NewRules, responses((status = OK, body = Growth)))]
pub(super) async fn growth(
    caller: Caller,
    RulesBody(request): RulesBody<NewRules>,
) -> Answer<Json<Growth>> {
    let permit = JobPermit::take(&caller.allowance).await?;
    Ok(Json(permit.run(move || Ok(growth::of_rules(&Ruleset::parse(&request.rules)?))).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Subject {
    /// A name or a rulestring.
    rules: String,
    /// As in a named rule.
    density: Option<u8>,
    /// As in a named rule.
    patch: Option<u32>,
}

async fn pictures(caller: Caller, Subject { rules, density, patch }: Subject) -> Answer<Pictures> {
    match named_rules::kept_pictures(&rules, density, patch) {
        Some(pictures) => Ok(pictures),
        None => {
            let permit = JobPermit::take(&caller.allowance).await?;
            Ok(permit.run(move || named_rules::pictures(&rules, density, patch)).await?)
        }
    }
}

fn headers(media_type: &'static str) -> [(header::HeaderName, &'static str); 2] {
    [(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "max-age=3600")]
}

/// A small world under some rules, as a looping picture.
#[utoipa::path(get, path = "/api/rules/thumbnail.gif", params(Subject), responses((status = OK, content_type = "image/gif")))]
pub(super) async fn animation(
    caller: Caller,
    Options(subject): Options<Subject>,
) -> Answer<impl IntoResponse> {
    Ok((headers("image/gif"), pictures(caller, subject).await?.gif))
}

/// One moment of that.
#[utoipa::path(get, path = "/api/rules/thumbnail.png", params(Subject), responses((status = OK, content_type = "image/png")))]
pub(super) async fn picture(
    caller: Caller,
    Options(subject): Options<Subject>,
) -> Answer<impl IntoResponse> {
    Ok((headers("image/png"), pictures(caller, subject).await?.png))
}
