//! Refusals as HTTP responses.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use lifepool_protocol::{ErrorCode, Refusal};

pub(super) type Answer<T> = Result<T, Failure>;

pub(crate) struct Failure(pub(super) Refusal);

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self.0.error {
            ErrorCode::Unauthorized => StatusCode::UNAUTHORIZED,
            ErrorCode::Forbidden | ErrorCode::Banned | ErrorCode::Kicked => StatusCode::FORBIDDEN,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            ErrorCode::Timeout => StatusCode::REQUEST_TIMEOUT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::Busy | ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::ShuttingDown
            | ErrorCode::Unavailable
            | ErrorCode::Unfinished
            | ErrorCode::InDoubt => StatusCode::SERVICE_UNAVAILABLE,
            ErrorCode::Conflict
            | ErrorCode::Cancelled
            | ErrorCode::NothingToDo
            | ErrorCode::TooOld
            | ErrorCode::Full => StatusCode::CONFLICT,
            ErrorCode::UnsupportedVersion => StatusCode::NOT_IMPLEMENTED,
            ErrorCode::NotSaved => StatusCode::INSUFFICIENT_STORAGE,
            ErrorCode::Internal | ErrorCode::Damaged => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        let mut response = (status, Extension(self.0.error), Json(&self.0)).into_response();
        if let Some(seconds) =
            self.0.retry_after.or((status == StatusCode::TOO_MANY_REQUESTS).then_some(1))
        {
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
        }
        if status == StatusCode::UNAUTHORIZED {
            let scheme = HeaderValue::from_static("Bearer");
            response.headers_mut().insert(header::WWW_AUTHENTICATE, scheme);
        }
        response
    }
}
