//! What the description of every route has in common.

use axum::http::StatusCode;
use lifepool_protocol::{Refusal, Role};
use utoipa::OpenApi;
use utoipa::PartialSchema;
use utoipa::openapi::path::{ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, Ref, RefOr, Required, ResponseBuilder};

#[derive(OpenApi)]
#[openapi(info(title = "Lifepool"), components(schemas(Refusal, Role)), security((), ("key" = []), ("key_header" = [])))]
struct Outline;

pub(super) fn outline() -> openapi::OpenApi {
    Outline::openapi()
}

pub(super) fn complete(mut api: openapi::OpenApi) -> openapi::OpenApi {
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    let header = SecurityScheme::ApiKey(ApiKey::Header(ApiKeyValue::new("Lifepool-Key")));
    api.components
        .get_or_insert_default()
        .add_security_schemes_from_iter([("key", bearer), ("key_header", header)]);
    let refusal = Content::new(Some(Ref::from_schema_name("Refusal")));
    let refusal = ResponseBuilder::new()
        .description("A refusal")
        .content("application/json", refusal)
        .build();
    let text = |name: &str| ParameterBuilder::new().name(name).schema(Some(String::schema()));
    let id = text("id").parameter_in(ParameterIn::Path).required(Required::True).build();
    let player =
        text("Lifepool-Player").parameter_in(ParameterIn::Header).required(Required::False);
    let player =
        player.description(Some("A secret that tells authors apart who share a key")).build();
    let name = text("Lifepool-Name").parameter_in(ParameterIn::Header).required(Required::False);
    let name =
        name.description(Some("What the player is called, in percent-encoded UTF-8")).build();

    for (path, item) in &mut api.paths.paths {
        for operation in
            [&mut item.get, &mut item.post, &mut item.put, &mut item.delete].into_iter().flatten()
        {
            for (status, response) in &mut operation.responses.responses {
                if let (RefOr::T(response), Ok(status)) = (response, status.parse::<StatusCode>()) {
                    response.description = status.canonical_reason().unwrap_or_default().into();
                }
            }
            operation.responses.responses.insert("default".into(), refusal.clone().into());
            let parameters = operation.parameters.get_or_insert_default();
            parameters.extend(path.contains("{id}").then(|| id.clone().into()));
            let has_player = ["/api/worlds", "/api/gallery", "/api/classes"]
                .iter()
                .any(|it| path.starts_with(it));
            parameters.extend(has_player.then(|| player.clone().into()));
            parameters.extend(path.starts_with("/api/worlds/").then(|| name.clone().into()));
        }
    }
    api
}
