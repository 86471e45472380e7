//! How people find each other: offers of a game, and the lobby's socket.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::board::Variant;
use super::game::TimeLimit;
use super::library::{EntryId, Summary};
use super::people::Person;
use crate::game::Size;
use crate::round::{OpeningRule, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct OfferTerms {
    pub rule: Variant,
    pub size: Size,
    pub opening: OpeningRule,
    pub limit: Option<TimeLimit>,
    /// The offerer's. Null draws lots.
    pub seat: Option<Seat>,
    pub rated: bool,
    /// Whether others may watch, and find the game on the players' profiles.
    pub public: bool,
}

impl OfferTerms {
    /// Those that a game was played under.
    pub fn of(game: &Summary) -> Self {
        let (rated, public) = game.table.map_or((false, false), |table| (table.rated, table.public));
        let (rule, size) = (game.line.rule, game.line.size);
        Self { rule, size, opening: game.opening, limit: game.limit, seat: None, rated, public }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    Lobby,
    /// Whoever has its id.
    Link,
    Person,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct NewOffer {
    pub audience: Audience,
    /// The name of the one who is challenged.
    pub to: Option<String>,
    pub terms: OfferTerms,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Offer {
    /// The game will have the same.
    pub id: EntryId,
    pub from: Person,
    pub audience: Audience,
    pub to: Option<String>,
    pub terms: OfferTerms,
}

/// Where an invitation link leads. With neither, it has lapsed or was taken by someone else.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Invitation {
    pub offer: Option<Offer>,
    pub game: Option<EntryId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct RunningGame {
    pub id: EntryId,
    pub first: Person,
    pub second: Person,
    pub terms: OfferTerms,
}

/// What `/api/lobby/socket` tells, at first and whenever it changes. The page sends nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum LobbyNews {
    /// One's own offers, the challenges to one, and one's running game with a person.
    Mine { offers: Vec<Offer>, playing: Option<EntryId> },
    /// The open offers and the latest public games. Only a socket with `?all=true` is told.
    Lobby { offers: Vec<Offer>, games: Vec<RunningGame>, online: usize },
}
