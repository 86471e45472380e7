//! The stored entries: their list, their files, and the explorer over them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use ts_rs::TS;

use super::board::{Line, PlacedStone, Variant};
use super::game::{GameEnd, Players, TableTerms, TimeLimit};
use crate::game::{Point, Side};
use crate::record::NodeId;
use crate::round::{OpeningRule, Reason};

/// The address of a game or study: 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr, TS)]
#[ts(type = "string")]
pub struct EntryId(u64);

impl EntryId {
    /// It cannot be guessed, since an invitation link is no more than this.
    pub fn random() -> Self {
        Self(getrandom::u64().expect("the system gives random numbers"))
    }
}

impl fmt::Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for EntryId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let id = u64::from_str_radix(text, 16).ok().map(Self);
        id.filter(|id| id.to_string() == text).ok_or("an id is 16 hexadecimal digits")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum EntryKind {
    /// It was played here.
    Game,
    /// It came from a file, a link or a set-up.
    Study,
}

/// What the list tells about an entry.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Summary {
    pub id: EntryId,
    pub kind: EntryKind,
    /// Milliseconds since 1970.
    pub updated: i64,
    pub title: Option<String>,
    pub date: Option<String>,
    pub players: Players,
    /// The game, or a study's main line.
    pub line: Line,
    pub opening: OpeningRule,
    pub limit: Option<TimeLimit>,
    pub result: Option<GameEnd>,
    /// Null unless two people play it on a site.
    pub table: Option<TableTerms>,
    /// In Reversi, the discs at the end of the line.
    pub discs: Option<Vec<PlacedStone>>,
}

/// The same line opens the same study again.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct NewStudy {
    pub line: Line,
    /// Without it, the study is listed only once it is edited.
    pub keep: bool,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Opened {
    pub id: EntryId,
    pub node: NodeId,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum WarningCode {
    /// Some text did not decode.
    Encoding,
    /// Anything else about a file that was read.
    File,
    /// The format cannot hold something.
    LeftOut,
    /// A game could not be read.
    Damaged,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Warning {
    pub code: WarningCode,
    pub message: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Imported {
    pub first: EntryId,
    pub added: usize,
    /// Games that were stored already.
    pub known: usize,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ResultFilter {
    Black,
    White,
    Draw,
    Unfinished,
}

impl ResultFilter {
    pub fn of(result: Option<GameEnd>) -> Self {
        match result.filter(|end| end.reason != Reason::Aborted).map(|end| end.winner) {
            Some(Some(Side::Black)) => Self::Black,
            Some(Some(Side::White)) => Self::White,
            Some(None) => Self::Draw,
            None => Self::Unfinished,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ListQuery {
    /// On a site: this user's public games, in place of one's own entries.
    pub user: Option<String>,
    /// Words that must all occur in the names, the title or the date.
    pub search: Option<String>,
    pub kind: Option<EntryKind>,
    pub rule: Option<Variant>,
    pub result: Option<ResultFilter>,
    /// Counts from 0.
    pub page: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// Newest first.
    pub entries: Vec<Summary>,
    pub total: u32,
    pub page: u32,
    pub page_size: u32,
    /// Names the JSON games in the folder that could not be taken in.
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum FileFormat {
    Sgf,
    Lib,
    Psq,
    Pos,
    /// A move string.
    Txt,
    /// For Reversi.
    Ggf,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Tally {
    pub black: u32,
    pub white: u32,
    pub draws: u32,
    pub unfinished: u32,
}

impl Tally {
    pub fn add(&mut self, result: ResultFilter, games: u32) {
        match result {
            ResultFilter::Black => self.black += games,
            ResultFilter::White => self.white += games,
            ResultFilter::Draw => self.draws += games,
            ResultFilter::Unfinished => self.unfinished += games,
        }
    }

    pub fn total(&self) -> u32 {
        self.black + self.white + self.draws + self.unfinished
    }
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Proven {
    Win,
    Loss,
}

/// For the side that plays the move.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct BookValue {
    pub chance: f64,
    pub proven: Option<Proven>,
}

/// It stands for its mirror images too.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ExploredMove {
    pub point: Point,
    pub tally: Tally,
    pub book: Option<BookValue>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExploredGame {
    pub summary: Summary,
    /// The position stands after this many moves. A socket takes it as `?ply=`.
    pub ply: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Explored {
    /// The most played first.
    pub moves: Vec<ExploredMove>,
    /// The latest few.
    pub games: Vec<ExploredGame>,
}
