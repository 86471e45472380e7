//! Why a request was not carried out.

use std::fmt::Display;
use std::io;

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection, PathRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use thiserror::Error;

use super::limits;
use crate::game::{Foul, Point};
use crate::record::RecordError;

#[derive(Debug, Error)]
pub enum Refusal {
    #[error("{0}")]
    Invalid(String),
    #[error("{0} is occupied")]
    Occupied(Point),
    #[error("in renju, black opens in the centre")]
    Centre,
    #[error("the move is forbidden: {0}")]
    Foul(Foul),
    #[error("only SGF can hold this set-up position")]
    NeedsSgf,
    #[error("the request is over the size limit")]
    TooLarge,
    #[error("{} searches are running already", limits::SEARCHES)]
    Busy,
    #[error("the engine failed")]
    EngineFailed,
    #[error("there is no such game")]
    NoSuchGame,
    #[error("the game was changed in another tab")]
    Conflict,
    #[error("{0}")]
    Storage(#[from] io::Error),
    #[error("this server answers only its own page, at its own address")]
    Foreign,
}

impl Refusal {
    pub fn invalid(problem: impl Display) -> Self {
        Self::Invalid(problem.to_string())
    }

    /// The page words a refusal in the user's language by its code.
    fn status_and_code(&self) -> (StatusCode, &'static str) {
        let unacceptable = |code| (StatusCode::UNPROCESSABLE_ENTITY, code);
        match self {
            Self::Invalid(_) => unacceptable("invalid"),
            Self::Occupied(_) => unacceptable("occupied"),
            Self::Centre => unacceptable("centre"),
            Self::Foul(Foul::DoubleThree) => unacceptable("double-three"),
            Self::Foul(Foul::DoubleFour) => unacceptable("double-four"),
            Self::Foul(Foul::Overline) => unacceptable("overline"),
            Self::NeedsSgf => unacceptable("needs-sgf"),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too-large"),
            Self::Busy => (StatusCode::SERVICE_UNAVAILABLE, "busy"),
            Self::EngineFailed => (StatusCode::INTERNAL_SERVER_ERROR, "no-engine"),
            Self::NoSuchGame => (StatusCode::NOT_FOUND, "invalid"),
            Self::Conflict => (StatusCode::CONFLICT, "conflict"),
            Self::Storage(_) => (StatusCode::INTERNAL_SERVER_ERROR, "storage"),
            Self::Foreign => (StatusCode::FORBIDDEN, "foreign"),
        }
    }

    pub fn to_json(&self) -> Value {
        json!({ "kind": "error", "code": self.status_and_code().1, "message": self.to_string() })
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status_and_code().0, Json(self.to_json())).into_response()
    }
}

impl From<RecordError> for Refusal {
    fn from(error: RecordError) -> Self {
        Self::invalid(error)
    }
}

macro_rules! from_rejections {
    ($($rejection:ty),*) => {$(
        impl From<$rejection> for Refusal {
            fn from(rejection: $rejection) -> Self {
                match rejection.status() {
                    StatusCode::PAYLOAD_TOO_LARGE => Self::TooLarge,
                    _ => Self::invalid(root_cause(&rejection)),
                }
            }
        }
    )*};
}
from_rejections!(BytesRejection, JsonRejection, PathRejection);

/// The outer errors only describe the framework's plumbing.
fn root_cause<'a>(error: &'a (dyn std::error::Error + 'static)) -> &'a dyn std::error::Error {
    error.source().map_or(error, root_cause)
}
