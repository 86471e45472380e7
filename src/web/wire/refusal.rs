//! Why a request was not carried out.

use std::fmt::Display;

use serde::Serialize;
use thiserror::Error;
use ts_rs::TS;

use crate::game::{Foul, IllegalMove, MoveError, Point, SetupError};
use crate::record::RecordError;
use crate::round::{self, TermsError};

/// The page words a refusal in the user's language by its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "RefusalCode")]
pub enum Code {
    Invalid,
    TooLarge,
    Busy,
    NoEngine,
    Storage,
    Foreign,
    NoSuchEntry,
    Damaged,
    /// The command was meant for an earlier state.
    Stale,
    NotYourTurn,
    NotNow,
    GameOver,
    OffBoard,
    Occupied,
    OutsideZone,
    DoubleThree,
    DoubleFour,
    Overline,
    NoPass,
    BadCount,
    MirrorOffers,
    NotOffered,
    NothingToUndo,
    WrongOpeningRule,
    BadSetup,
    NodeGone,
    PlayedMove,
    TooLong,
    TreeFull,
    NothingToReview,
    NotAGameFile,
    WrongEncoding,
    BadFile,
    NoMoves,
    CannotHold,
    NoFlip,
    SignIn,
    Forbidden,
    Suspended,
    TooFast,
    TooMany,
    BadName,
    NameTaken,
    BadPassword,
    WrongPassword,
    RegistrationClosed,
    NoSuchUser,
    OfferGone,
    OwnOffer,
    InGame,
    RatedGame,
}

impl Code {
    pub fn because(self, message: impl Display) -> Refusal {
        Refusal { code: self, message: message.to_string(), point: None, number: None }
    }
}

#[derive(Clone, Debug, Error, Serialize, TS)]
#[error("{message}")]
pub struct Refusal {
    pub code: Code,
    /// The details, in English.
    pub message: String,
    /// The point at fault, if there is one.
    pub point: Option<Point>,
    /// The number of the move at fault, if there is one.
    pub number: Option<usize>,
}

impl Refusal {
    pub fn at(self, point: Option<Point>) -> Self {
        Self { point, ..self }
    }

    pub fn forbidden(foul: Foul, point: Point) -> Self {
        Code::from(foul).because(format!("the move is forbidden: {foul}")).at(Some(point))
    }

    pub fn wrong_password() -> Self {
        Code::WrongPassword.because("the name or the password is wrong")
    }

    pub fn no_such_entry() -> Self {
        Code::NoSuchEntry.because("there is no such game or study")
    }
}

impl From<Foul> for Code {
    fn from(foul: Foul) -> Self {
        match foul {
            Foul::DoubleThree => Self::DoubleThree,
            Foul::DoubleFour => Self::DoubleFour,
            Foul::Overline => Self::Overline,
        }
    }
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Self {
        let code = match error {
            MoveError::OffBoard(_) => Code::OffBoard,
            MoveError::Occupied => Code::Occupied,
            MoveError::GameOver => Code::GameOver,
        };
        code.because(error)
    }
}

impl From<IllegalMove> for Refusal {
    fn from(error: IllegalMove) -> Self {
        let code = Self::from(error.cause).code;
        Self { number: Some(error.number), ..code.because(error).at(Some(error.point)) }
    }
}

impl From<SetupError> for Refusal {
    fn from(error: SetupError) -> Self {
        Code::BadSetup.because(error).at(Some(error.point))
    }
}

impl From<TermsError> for Refusal {
    fn from(error: TermsError) -> Self {
        match error {
            TermsError::Setup(error) => error.into(),
            TermsError::FixedOpening(error) => error.into(),
            _ => Code::WrongOpeningRule.because(error),
        }
    }
}

impl From<RecordError> for Refusal {
    fn from(error: RecordError) -> Self {
        match error {
            RecordError::Illegal(error) => error.into(),
            RecordError::SetupWon { point, .. } => Code::BadSetup.because(error).at(Some(point)),
            RecordError::NotAGame => Code::NotAGameFile.because(error),
            RecordError::Misdecoded { .. } => Code::WrongEncoding.because(error),
            RecordError::Limit(_) => Code::TooLarge.because(error),
            _ => Code::BadFile.because(error),
        }
    }
}

impl From<round::Refusal> for Refusal {
    fn from(refusal: round::Refusal) -> Self {
        use round::Refusal as Round;
        let code = match refusal {
            Round::GameOver | Round::OutOfTime => Code::GameOver,
            Round::OutOfTurn => Code::NotYourTurn,
            Round::OffBoard { .. } => Code::OffBoard,
            Round::Occupied { .. } | Round::AlreadyOffered { .. } => Code::Occupied,
            Round::OutsideZone { .. } => Code::OutsideZone,
            Round::Forbidden { foul } => foul.into(),
            Round::NoFlip { .. } => Code::NoFlip,
            Round::NoPass => Code::NoPass,
            Round::BadCount { .. } => Code::BadCount,
            Round::Mirrors { .. } => Code::MirrorOffers,
            Round::NotOffered { .. } => Code::NotOffered,
            Round::NothingToTakeBack => Code::NothingToUndo,
            _ => Code::NotNow,
        };
        code.because(refusal)
    }
}
