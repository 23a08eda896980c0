//! What teachers ask.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use lifepool_protocol::{ClassResults, CreatedClass, ErrorCode, Fork, FreezeClass, NewAssignment};

use super::as_host::CopyChange;
use crate::access::Caller;
use crate::app::App;
use crate::app::classes::{NewClass, to_csv};
use crate::http::body::JsonBody;
use crate::http::copies::attachment;
use crate::http::error::Answer;
use crate::http::extract::{Creator, IdInPath, PupilInPath, Visit};
use crate::http::gate::Client;
use crate::room::Room;

/// Makes a class whose pupils each get a copy of this world as it is now, or of its challenge.
#[utoipa::path(post, path = "/api/worlds/{id}/assignment", operation_id = "make_assignment", request_body = NewAssignment, responses((status = CREATED, body = CreatedClass)))]
pub(super) async fn create(
    State(app): State<Arc<App>>,
    visit: Visit,
    Creator(teacher): Creator,
    JsonBody(request): JsonBody<NewAssignment>,
) -> Answer<impl IntoResponse> {
    app.services.capacity.admit_storing(teacher.limited_address)?;
    visit.room.summary().status.info.size().checked(app.config.max_side)?;
    let look =
        |room: &mut Room| Ok((room.world().settings.clone(), room.freezer(&Fork::default())?));
    let (permit, (settings, freeze)) = (visit.job_permit().await?, visit.ask(look).await?);
    let class = permit.run(move || NewClass::new(&request, &settings, &freeze()?)).await?;
    let created = app.classes.add(class, &teacher).await?;
    let location = format!("/api/classes/{}", created.code);
    Ok((StatusCode::CREATED, [(header::LOCATION, location)], Json(created)))
}

/// Every pupil, with the state and the keys of their copy. For the teacher.
#[utoipa::path(get, path = "/api/classes/{id}/pupils", operation_id = "class_results", responses((status = OK, body = ClassResults)))]
pub(super) async fn results(
    State(app): State<Arc<App>>,
    IdInPath(code): IdInPath,
    caller: Caller,
) -> Answer<Json<ClassResults>> {
    let class = app.classes.find_as_teacher(&code, &caller).await?;
    Ok(Json(class.results(&app.worlds, &caller).await?))
}

/// Who has won and who has handed in, for a spreadsheet. For the teacher.
#[utoipa::path(get, path = "/api/classes/{id}/results.csv", operation_id = "class_results_csv", responses((status = OK, content_type = "text/csv")))]
pub(super) async fn results_csv(
    app: State<Arc<App>>,
    code: IdInPath,
    caller: Caller,
) -> Answer<impl IntoResponse> {
    let Json(results) = results(app, code, caller).await?;
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".into()),
        (header::CONTENT_DISPOSITION, attachment(&format!("{}.csv", results.assignment.title))),
    ];
    Ok((headers, to_csv(&results)?))
}

/// Freezes or thaws every pupil's copy, and those that are made later. For the teacher.
#[utoipa::path(post, path = "/api/classes/{id}/freeze", operation_id = "freeze_class", request_body = FreezeClass, responses((status = NO_CONTENT)))]
pub(super) async fn freeze(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    IdInPath(code): IdInPath,
    caller: Caller,
    JsonBody(request): JsonBody<FreezeClass>,
) -> Answer<StatusCode> {
    let class = app.classes.find_as_teacher(&code, &caller).await?;
    let class = app.classes.set_frozen(class, request.frozen, &caller).await?;
    CopyChange::SetFrozen(request.frozen).apply_to_all(&app, &client, &class.pupils).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Removes a pupil, and deletes their copy for good. For the teacher.
#[utoipa::path(delete, path = "/api/classes/{id}/pupils/{pupil}", params(("pupil" = String, Path)), responses((status = NO_CONTENT)))]
pub(super) async fn remove_pupil(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    IdInPath(code): IdInPath,
    PupilInPath(id): PupilInPath,
    caller: Caller,
) -> Answer<StatusCode> {
    let class = app.classes.find_as_teacher(&code, &caller).await?;
    let row = class.pupils.iter().find(|it| it.pupil.id == id);
    let row = row.ok_or_else(|| ErrorCode::NotFound.because("This class has no such pupil."))?;
    CopyChange::Delete.apply(&app, &client, &row.world).await?;
    app.classes.remove_pupil(class, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Deletes a class and all its pupils' copies for good. For the teacher.
#[utoipa::path(delete, path = "/api/classes/{id}", operation_id = "delete_class", responses((status = NO_CONTENT)))]
pub(super) async fn delete(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    IdInPath(code): IdInPath,
    caller: Caller,
) -> Answer<StatusCode> {
    let class = app.classes.find_as_teacher(&code, &caller).await?;
    // The class goes last, so that after a failure the teacher can ask again.
    let class = app.classes.close(class, &caller).await?;
    CopyChange::Delete.apply_to_all(&app, &client, &class.pupils).await?;
    app.classes.remove(class).await?;
    Ok(StatusCode::NO_CONTENT)
}
