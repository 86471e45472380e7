//! Refusals as responses, and requests that cannot be read as refusals.

use axum::extract::rejection::{BytesRejection, JsonRejection, PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};

use super::caller::Caller;
use super::services::Services;
use crate::web::wire::{Code, Refusal};

pub type Shared = State<Services>;
pub type Who = Extension<Caller>;
pub type Body<T> = Result<Json<T>, JsonRejection>;
pub type Segment<T> = Result<Path<T>, PathRejection>;
pub type Options<T> = Result<Query<T>, QueryRejection>;
pub type Answer<T> = Result<Json<T>, Refusal>;

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Code::NoEngine | Code::Storage | Code::Damaged => StatusCode::INTERNAL_SERVER_ERROR,
            Code::NoSuchEntry | Code::NoSuchUser | Code::OfferGone => StatusCode::NOT_FOUND,
            Code::SignIn => StatusCode::UNAUTHORIZED,
            Code::Foreign | Code::Forbidden | Code::Suspended | Code::RatedGame => StatusCode::FORBIDDEN,
            Code::TooFast => StatusCode::TOO_MANY_REQUESTS,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        if status == StatusCode::INTERNAL_SERVER_ERROR {
            log::error!("{self}");
        }
        (status, Json(self)).into_response()
    }
}

macro_rules! from_rejections {
    ($($rejection:ty),*) => {$(
        impl From<$rejection> for Refusal {
            fn from(rejection: $rejection) -> Self {
                match rejection.status() {
                    StatusCode::PAYLOAD_TOO_LARGE => Code::TooLarge.because("the request is over the size limit"),
                    _ => Code::Invalid.because(root_cause(&rejection)),
                }
            }
        }
    )*};
}
from_rejections!(BytesRejection, JsonRejection, PathRejection, QueryRejection);

/// The outer errors only describe the framework's plumbing.
fn root_cause<'a>(error: &'a (dyn std::error::Error + 'static)) -> &'a dyn std::error::Error {
    error.source().map_or(error, root_cause)
}
