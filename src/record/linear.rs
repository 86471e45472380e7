//! A game as one line of alternating moves, for callers that know no trees.

use std::time::Duration;

use super::detect::read;
use super::error::RecordError;
use super::format::{Format, ReadOptions};
use super::formats::{piskvork, sgf};
use super::model::{GameRecord, Info, NodeId, StatedResult};
use super::openings::read_openings;
use super::text::decode;
pub use crate::game::Setup;
use crate::game::{Game, Outcome, Point, Rule, Side, Size};
use crate::round::Reason;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Side),
    Draw,
}

impl From<&Outcome> for GameResult {
    fn from(outcome: &Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
    pub setup: Option<Setup>,
    pub moves: Vec<Point>,
    /// Thinking time by move; opening moves have none. It may be shorter than `moves`.
    pub times: Vec<Option<Duration>>,
    pub black: Option<String>,
    pub white: Option<String>,
    pub event: Option<String>,
    pub result: Option<GameResult>,
    /// Why the game ended, in words.
    pub reason: Option<String>,
}

const REASON_WORDS: [(Reason, &str); 2] = [(Reason::Resignation, "resignation"), (Reason::Time, "timeout")];

impl Record {
    /// The main line of each game. The list is never empty.
    pub fn parse(bytes: &[u8]) -> Result<Vec<Self>, RecordError> {
        let collection = read(bytes, &ReadOptions::default())?;
        let has_size = collection.format != Format::Moves;
        collection.games.into_iter().map(|game| Self::of(game?, has_size)).collect()
    }

    fn of(game: GameRecord, has_size: bool) -> Result<Self, RecordError> {
        let start = Setup::of(&game.position_at(NodeId::ROOT));
        let mut record = Self { rule: game.rule, size: has_size.then_some(game.size), ..Self::default() };
        for (index, node) in game.tree.line_from(NodeId::ROOT).skip(1).enumerate() {
            let in_turn =
                game.tree.played(node).filter(|m| m.side == Side::after_moves(start.to_move.index() + index));
            let problem =
                || RecordError::Invalid(format!("move {} is no stone of the side to move", index + 1));
            record.moves.push(in_turn.and_then(|played| played.point).ok_or_else(problem)?);
            if has_size {
                record.times.push(game.tree.time(node));
            }
        }
        let is_plain = start.black.is_empty() && start.white.is_empty() && start.to_move == Side::Black;
        let Info { black, white, event, result, result_details, .. } = game.info;
        let word =
            REASON_WORDS.into_iter().find(|entry| result.is_some_and(|result| result.reason == entry.0));
        Ok(Self {
            setup: (!is_plain).then_some(start),
            black,
            white,
            event,
            result: result.map(|result| result.winner.map_or(GameResult::Draw, GameResult::Win)),
            reason: result_details.or(word.map(|entry| entry.1.to_owned())),
            ..record
        })
    }

    fn to_tree(&self, rule: Option<Rule>, size: Size) -> Result<GameRecord, RecordError> {
        let mut game = GameRecord::new(rule, size);
        if let Some(setup) = &self.setup {
            let start = setup.position(rule.unwrap_or_default(), size);
            let start = start.map_err(|error| RecordError::Invalid(error.to_string()))?;
            game.tree = GameRecord::from_position(&start).tree;
        }
        let last = game.add_line(NodeId::ROOT, &self.moves);
        for (&node, &time) in game.tree.path(last)[1..].iter().zip(&self.times) {
            game.tree.set_time(node, time);
        }
        let word = REASON_WORDS.into_iter().find(|entry| self.reason.as_deref() == Some(entry.1));
        game.info = Info {
            black: self.black.clone(),
            white: self.white.clone(),
            event: self.event.clone(),
            result: self.result.map(|result| StatedResult {
                winner: if let GameResult::Win(side) = result { Some(side) } else { None },
                reason: word.map_or(Reason::Recorded, |entry| entry.0),
            }),
            result_details: self.reason.clone().filter(|_| word.is_none()),
            ..Info::default()
        };
        Ok(game)
    }

    /// # Panics
    /// If [`Record::alternating_moves`] cannot order the set-up stones.
    pub fn to_psq(&self) -> String {
        let game = self.to_tree(self.rule, self.size.unwrap_or(Size::STANDARD));
        game.and_then(|game| piskvork::write_psq(&game)).expect("set-up stones in a .psq file must alternate")
    }

    /// # Panics
    /// If the set-up stones do not fit the board.
    pub fn to_sgf(&self) -> String {
        sgf::to_sgf(&self.to_tree(self.rule, self.size.unwrap_or(Size::STANDARD)).expect("the set-up fits"))
    }

    /// Replays the record. The defaults stand in for what it does not state.
    pub fn to_game(&self, default_rule: Rule, default_size: Size) -> Result<Game, RecordError> {
        self.to_tree(self.rule.or(Some(default_rule)), self.size.unwrap_or(default_size))?.main_game()
    }

    /// The set-up stones and the moves as one list with black first, if they can be played so.
    pub fn alternating_moves(&self) -> Option<Vec<Point>> {
        let game = self.to_tree(self.rule, self.size.unwrap_or(Size::STANDARD)).ok()?;
        super::flatten::main_line(&game, Format::Psq).ok()?.into_iter().map(|step| step.point).collect()
    }
}

pub fn parse_openings(bytes: &[u8], rule: Rule, size: Size) -> Result<Vec<Vec<Point>>, RecordError> {
    let list = read_openings(bytes, None, rule, size)?;
    list.warnings.iter().for_each(|warning| log::warn!("{warning}"));
    Ok(list.openings)
}

pub fn decode_text(bytes: &[u8]) -> String {
    decode(bytes, None).text.into_owned()
}
