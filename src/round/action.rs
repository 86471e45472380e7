//! What seats and the arbiter can do, and the events that record it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_with::{DurationMicroSeconds, serde_as};

use super::ending::Ending;
use super::seat::Seat;
use crate::game::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Action {
    /// Puts down the next stone. In an opening it may be of the opponent's colour.
    Place {
        point: Point,
    },
    Pass,
    /// Exchanges colours with the opponent.
    Swap,
    /// Keeps the colour now held.
    Stay,
    /// Neither swaps nor stays, but takes the third way that the prompt names.
    Detour,
    /// Says how many fifth moves black must offer.
    Count {
        count: u8,
    },
    /// Offers one fifth move.
    Offer {
        point: Point,
    },
    /// Takes an offer back, before the last one is made.
    Withdraw {
        point: Point,
    },
    /// Makes one of the offers the fifth move.
    Keep {
        point: Point,
    },
    /// This and the following may come out of turn.
    Resign,
    Propose {
        proposal: Proposal,
    },
    /// Agrees to the opponent's proposal.
    Accept,
    /// Turns down the opponent's proposal, or drops one's own.
    Decline,
}

impl Action {
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Place { point }
            | Self::Offer { point }
            | Self::Withdraw { point }
            | Self::Keep { point } => Some(point),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Proposal {
    /// Stands until the opponent answers it or plays on.
    Draw,
    /// Back to just before the proposer's last decision. It lapses when either seat plays on.
    TakeBack,
}

/// What only the program that runs the game may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Ruling {
    /// The seat to act loses on time. Refused before the deadline.
    Flag,
    /// Stops the clocks, and play with them.
    Pause,
    Resume,
    /// A forfeit, an adjudication, or a result from a file.
    End {
        ending: Ending,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Deed {
    Action { seat: Seat, action: Action },
    Ruling { ruling: Ruling },
}

/// Something that a round accepted.
#[serde_as]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Since the round began.
    #[serde_as(as = "DurationMicroSeconds<u64>")]
    #[serde(rename = "atUs")]
    pub at: Duration,
    #[serde(flatten)]
    pub deed: Deed,
}
