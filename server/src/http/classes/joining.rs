//! What pupils ask.

use std::sync::Arc;

use axum::extract::State;
use axum::{Extension, Json};
use lifepool_protocol::{
    Assignment, ErrorCode, HandIn, JoinClass, JoinedClass, PupilAssignment, Refusal, Role,
    WorldInfo,
};

use super::as_host::CopyChange;
use crate::access::Caller;
use crate::app::App;
use crate::http::body::JsonBody;
use crate::http::error::Answer;
use crate::http::extract::{IdInPath, Visit};
use crate::http::gate::Client;
use crate::http::jobs::JobPermit;
use crate::util::task_failed;

/// Joining starts again if the class is frozen or the name is taken while the copy is being made.
const JOIN_ATTEMPTS: usize = 3;

/// The assignment of the class with this code.
#[utoipa::path(get, path = "/api/classes/{id}", responses((status = OK, body = Assignment)))]
pub(super) async fn assignment(
    State(app): State<Arc<App>>,
    IdInPath(code): IdInPath,
    caller: Caller,
) -> Answer<Json<Assignment>> {
    Ok(Json(app.classes.find(&code, &caller).await?.describe(&caller)))
}

/// Gives a pupil their own copy: a new one, or the one that they had.
#[utoipa::path(post, path = "/api/classes/{id}/join", operation_id = "join_class", request_body = JoinClass, responses((status = OK, body = JoinedClass)))]
pub(super) async fn join(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    IdInPath(code): IdInPath,
    caller: Caller,
    JsonBody(request): JsonBody<JoinClass>,
) -> Answer<Json<JoinedClass>> {
    let tasks = app.services.tasks.clone();
    // It goes on if the pupil hangs up, so that no copy is left without a pupil.
    let joining = tasks.spawn(async move {
        for _ in 0..JOIN_ATTEMPTS {
            if let Some(joined) = try_joining(&app, &client, &code, &request, &caller).await? {
                return Ok(joined);
            }
        }
        Err(ErrorCode::Busy.because("The class is changing just now. Try again."))
    });
    Ok(Json(joining.await.map_err(task_failed)??))
}

async fn try_joining(
    app: &App,
    client: &Client,
    code: &str,
    request: &JoinClass,
    caller: &Caller,
) -> Result<Option<JoinedClass>, Refusal> {
    let class = app.classes.find(code, caller).await?;
    let row = app.classes.identify(&class, request, caller).await?;
    let (joined, had_copy) =
        (JoinedClass::builder().pupil(row.pupil.clone()), !row.world.is_empty());
    if had_copy && let Some(keys) = app.worlds.keys(&row.world).await? {
        return Ok(Some(joined.world(row.world).key(keys.editor).replaced(false).build()));
    }
    let permit = JobPermit::take(&caller.allowance).await?;
    let copy = permit.run(app.classes.copier(&class, &row.pupil, caller).await?).await?;
    let copy = app.worlds.create(Some(caller), copy).await?;
    if app.classes.assign_copy(&class, &row, &copy.id).await? {
        return Ok(Some(joined.world(copy.id).key(copy.keys.editor).replaced(had_copy).build()));
    }
    CopyChange::Delete.apply(app, client, &copy.id).await.map(|()| None)
}

/// The pupil is whoever has the editor's key, also while the copy is frozen.
fn own_copy(visit: &Visit) -> Result<WorldInfo, Refusal> {
    visit.visitor.permit(Role::Editor)?;
    Ok(visit.room.summary().status.info.clone())
}

/// What this world is a copy of, and whose it is. For that pupil and the teacher.
#[utoipa::path(get, path = "/api/worlds/{id}/assignment", responses((status = OK, body = PupilAssignment)))]
pub(super) async fn own_assignment(
    State(app): State<Arc<App>>,
    visit: Visit,
) -> Answer<Json<PupilAssignment>> {
    Ok(Json(app.classes.assignment_in(&own_copy(&visit)?, &visit.visitor.caller).await?))
}

/// Tells the teacher that this copy is finished.
#[utoipa::path(post, path = "/api/worlds/{id}/hand-in", request_body = HandIn, responses((status = OK, body = PupilAssignment)))]
pub(super) async fn hand_in(
    State(app): State<Arc<App>>,
    visit: Visit,
    JsonBody(request): JsonBody<HandIn>,
) -> Answer<Json<PupilAssignment>> {
    let note = request.note.unwrap_or_default();
    Ok(Json(app.classes.hand_in(&own_copy(&visit)?, &note, &visit.visitor.caller).await?))
}
