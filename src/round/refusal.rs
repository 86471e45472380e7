//! Why a round turned something down.

use serde::Serialize;
use thiserror::Error;

use super::prompt::{Decision, Zone};
use crate::game::{Foul, Point, Size};

/// A refused action or ruling changes nothing.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS), ts(rename = "RoundRefusal"))]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Refusal {
    #[error("the game is already over")]
    GameOver,
    #[error("it is the opponent's turn")]
    OutOfTurn,
    #[error("the time is up")]
    OutOfTime,
    #[error("the time is not up")]
    TimeRemains,
    #[error("the game is paused")]
    Paused,
    #[error("the game is not paused")]
    NotPaused,
    #[error("the next step is to {expected}")]
    WrongStep { expected: Decision },
    #[error("the point is off the {size} board")]
    OffBoard { size: Size },
    #[error("the point is occupied")]
    Occupied { point: Point },
    #[error("this stone must go {zone}")]
    OutsideZone { zone: Zone },
    #[error("the point is forbidden to black: {foul}")]
    Forbidden { foul: Foul },
    #[error("the move turns no disc")]
    NoFlip { point: Point },
    #[error("a pass is not allowed now")]
    NoPass,
    #[error("the count must be from 1 to {most}")]
    BadCount { most: u8 },
    #[error("{point} is already offered")]
    AlreadyOffered { point: Point },
    #[error("{point} mirrors the offer {offer}")]
    Mirrors { point: Point, offer: Point },
    #[error("{point} is not among the offers")]
    NotOffered { point: Point },
    #[error("a proposal is waiting for its answer")]
    ProposalPending,
    #[error("there is no proposal to answer")]
    NoProposal,
    #[error("there is nothing to take back")]
    NothingToTakeBack,
}
