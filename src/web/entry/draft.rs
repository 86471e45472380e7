//! New entries, ready to be stored.

use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};

use super::game::{GameChange, GameStart};
use super::state::{Change, Entry, Origin};
use super::{discs, lines, summary};
use crate::game::{MoveError, Rule, Setup};
use crate::record::{self, GameRecord, NodeId};
use crate::round::{BySeat, Fouls, GameKind, OpeningRule, Terms, TimeControl};
use crate::web::limits;
use crate::web::wire::{
    Code, EntryId, Line, NewGame, NewStudy, OfferTerms, Player, Refusal, Summary, TableTerms, TimeLimit,
    Variant,
};

pub struct Draft {
    pub origin: Origin,
    pub changes: Vec<Change>,
    pub summary: Summary,
    /// An entry is listed from its first change in any case.
    pub is_listed: bool,
    /// Whether the explorer counts its main line as a game.
    pub is_explored: bool,
    /// An entry with the same fingerprint is opened in its place.
    pub fingerprint: Option<Vec<u8>>,
}

impl Draft {
    /// Also gives the node of the last move that the game starts with.
    pub fn new_game(game: NewGame) -> Result<(Self, NodeId), Refusal> {
        let (draft, entry) = Self::start(EntryId::random(), game, None)?;
        Ok((Self { is_listed: false, ..draft }, entry.end()))
    }

    /// A game between two people on a site. A guest has no name.
    pub fn table(id: EntryId, offer: OfferTerms, names: BySeat<Option<String>>) -> Result<Self, Refusal> {
        let OfferTerms { rule, size, opening, limit, rated, public, .. } = offer;
        let [first, second] = [names.first, names.second].map(|name| Player { level: None, name });
        let line = Line { rule, size, setup: None, moves: Vec::new() };
        let game = NewGame { line, opening, first, second, limit };
        Ok(Self::start(id, game, Some(TableTerms { rated, public }))?.0)
    }

    fn start(id: EntryId, game: NewGame, table: Option<TableTerms>) -> Result<(Self, Entry), Refusal> {
        let NewGame { line, opening, first, second, limit } = game;
        if limit.is_some_and(|limit| limit.total_ms == 0) {
            return Err(Code::Invalid.because("the time limit is zero"));
        } else if [&first.name, &second.name].into_iter().flatten().any(|name| !is_plain_name(name)) {
            let most = limits::NAME_CHARS;
            return Err(Code::TooLong.because(format!("a name is one line of at most {most} characters")));
        } else if !line.rule.rule().map_or(opening == OpeningRule::Free, |rule| opening.suits(rule)) {
            return Err(
                Code::WrongOpeningRule.because(format!("{opening} is no opening rule of {}", line.rule))
            );
        }
        let (terms, record) = match line.rule {
            Variant::Gomoku(rule) => gomoku_start(rule, line, opening)?,
            Variant::Reversi => discs::start_of_game(&line)?,
        };
        // At a table, each player has time to arrive.
        let terms =
            Terms { untimed_turns: if table.is_some() { 2 } else { 1 }, ..on_our_board(terms, limit) };
        let start = GameStart { terms, players: BySeat { first, second }, table };
        let (draft, entry) = Self::game(id, summary::timestamp(), record, start, [])?;
        if draft.summary.result.is_some() {
            return Err(MoveError::GameOver.into());
        }
        Ok((draft, entry))
    }

    /// A game with a past. Its tree starts as `record`.
    pub fn game(
        id: EntryId,
        updated: i64,
        mut record: GameRecord,
        start: GameStart,
        changes: impl IntoIterator<Item = GameChange>,
    ) -> Result<(Self, Entry), Refusal> {
        record.info.date = date_of(updated);
        let origin = Origin { kind: start.terms.game, sgf: record::to_sgf(&record), game: Some(start) };
        let changes: Vec<_> = changes.into_iter().map(Change::Game).collect();
        let entry = Entry::rebuild(id, updated, &origin, &changes)?;
        let summary = entry.summary();
        let is_explored = summary.result.is_some();
        Ok((Self { origin, changes, summary, is_listed: true, is_explored, fingerprint: None }, entry))
    }

    /// Also gives the node of the line's last move.
    pub fn new_study(NewStudy { line, keep }: NewStudy) -> Result<(Self, NodeId), Refusal> {
        let record = match line.rule {
            Variant::Gomoku(_) => lines::to_record(&line)?,
            Variant::Reversi => discs::to_record(&line)?,
        };
        let draft = Self::study(line.rule.kind(), &record, "line");
        let end = Entry::rebuild(draft.summary.id, draft.summary.updated, &draft.origin, &[])?.end();
        Ok((Self { is_listed: keep, is_explored: false, ..draft }, end))
    }

    pub fn imported(kind: GameKind, record: &GameRecord) -> Result<Self, Refusal> {
        if record.tree.walk(NodeId::ROOT).count() > limits::TREE_NODES {
            return Err(Code::TreeFull.because(format!("a tree holds at most {} moves", limits::TREE_NODES)));
        }
        Ok(Self::study(kind, record, "file"))
    }

    fn study(kind: GameKind, record: &GameRecord, source: &str) -> Self {
        let sgf = record::to_sgf(record);
        // The writer names its version, which must not make a known game look new.
        let content = sgf.replacen(env!("CARGO_PKG_VERSION"), "", 1);
        let source = if kind == GameKind::Reversi { &format!("reversi {source}") } else { source };
        Self {
            fingerprint: Some(Sha256::new().chain_update(source).chain_update(content).finalize().to_vec()),
            origin: Origin { kind, sgf, game: None },
            changes: Vec::new(),
            summary: summary::of_study(EntryId::random(), summary::timestamp(), kind, record),
            is_listed: true,
            is_explored: true,
        }
    }
}

/// The terms for a game that starts at the end of a line, and the record that its tree starts as.
fn gomoku_start(rule: Rule, line: Line, opening: OpeningRule) -> Result<(Terms, GameRecord), Refusal> {
    let end = lines::to_record(&line)?.main_game()?;
    if end.outcome().is_some() {
        return Err(MoveError::GameOver.into());
    }
    let mut terms = Terms::new(rule, line.size);
    match line.moves.iter().map(|played| played.0).collect() {
        Some(stones) => (terms.setup, terms.fixed_opening) = (line.setup.clone(), stones),
        // A fixed opening holds no pass.
        None => terms.setup = Some(Setup::of(end.position())),
    }
    let is_casual = opening == OpeningRule::Free && terms.setup.is_none() && terms.fixed_opening.is_empty();
    terms.opening_rule = if is_casual { OpeningRule::casual(rule) } else { opening };
    terms.passes = rule == Rule::Renju && !matches!(opening, OpeningRule::Free | OpeningRule::Centre);
    let start = lines::start_of(&Line { setup: terms.setup.clone(), ..line })?;
    Ok((terms, GameRecord::from_position(&start)))
}

/// Adds the clocks. Our board refuses a foul, where a tournament would let it lose.
pub fn on_our_board(terms: Terms, limit: Option<TimeLimit>) -> Terms {
    let clock = limit.map_or_else(TimeControl::default, |limit| TimeControl {
        per_game: Some(Duration::from_millis(limit.total_ms.into())),
        increment: Duration::from_millis(limit.increment_ms.into()),
        ..TimeControl::default()
    });
    Terms { fouls: Fouls::Refused, clocks: BySeat::both(clock), ..terms }
}

fn is_plain_name(name: &str) -> bool {
    name.chars().count() <= limits::NAME_CHARS && !name.contains(char::is_control)
}

/// The day, in UTC.
fn date_of(timestamp: i64) -> Option<String> {
    const YEAR_10000: u64 = 253_402_300_800_000;
    let milliseconds = u64::try_from(timestamp).ok().filter(|&count| count < YEAR_10000)?;
    let moment = humantime::format_rfc3339(SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds));
    Some(moment.to_string().split('T').next()?.to_owned())
}
