//! Between the page's games and files.

use std::time::Duration;

use serde::Deserialize;

use super::limits;
use super::line::{Ending, Line, Player, Players, Reason, Setup, Sheet};
use super::refusal::Refusal;
use crate::game::{Rule, Size, format_moves};
use crate::record::{GameResult, Record};

/// How a file words the endings that the board cannot show.
const REASON_WORDS: [(Reason, &str); 2] = [(Reason::Resignation, "resignation"), (Reason::Time, "timeout")];

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Psq,
    Sgf,
    /// A move string.
    Txt,
}

/// Reads and judges every game of a file. The rule and size stand in for what it does not state.
pub fn import(bytes: &[u8], rule: Rule, size: Size) -> Result<Vec<Sheet>, Refusal> {
    let records = Record::parse(bytes)?;
    match records.as_slice() {
        [only] if *only == Record::default() => Err(Refusal::invalid("there are no moves in it")),
        [only] => Ok(vec![to_sheet(only, rule, size)?]),
        many if many.len() > limits::GAMES => {
            Err(Refusal::invalid(format!("the file is over the limit of {} games", limits::GAMES)))
        }
        many => (1..)
            .zip(many)
            .map(|(number, record)| {
                to_sheet(record, rule, size)
                    .map_err(|error| Refusal::invalid(format!("game {number}: {error}")))
            })
            .collect(),
    }
}

fn to_sheet(record: &Record, rule: Rule, size: Size) -> Result<Sheet, Refusal> {
    let game = record.to_game(rule, size)?;
    let setup = record.setup.clone().map(|setup| Setup {
        black: setup.black,
        white: setup.white,
        to_move: setup.to_move,
    });
    let player = |name: &Option<String>| Player {
        level: None,
        name: name.as_ref().map(|name| name.chars().take(limits::NAME_CHARS).collect()),
    };
    let milliseconds = |index| {
        let time: Duration = record.times.get(index).copied().flatten().unwrap_or_default();
        u32::try_from(time.as_millis()).unwrap_or(u32::MAX)
    };
    Ok(Sheet {
        line: Line {
            rule: game.position().rule,
            size: game.position().size(),
            setup,
            moves: record.moves.clone(),
        },
        times: (0..record.moves.len()).map(milliseconds).collect(),
        players: Players { black: player(&record.black), white: player(&record.white) },
        result: game.outcome().map(Ending::from).or_else(|| recorded_ending(record)),
    })
}

fn recorded_ending(record: &Record) -> Option<Ending> {
    let GameResult::Win(winner) = record.result? else {
        return Some(Ending { winner: None, reason: Reason::Recorded });
    };
    let worded = REASON_WORDS.into_iter().find(|&(_, word)| record.reason.as_deref() == Some(word));
    Some(Ending { winner: Some(winner), reason: worded.map_or(Reason::Recorded, |(reason, _)| reason) })
}

pub fn export(sheet: &Sheet, format: Format) -> Result<String, Refusal> {
    sheet.line.replay()?;
    let record = to_record(sheet);
    match (format, record.alternating_moves()) {
        (Format::Sgf, _) => Ok(record.to_sgf()),
        (_, None) => Err(Refusal::NeedsSgf),
        (Format::Psq, Some(_)) => Ok(record.to_psq()),
        (Format::Txt, Some(moves)) => Ok(format_moves(&moves) + "\n"),
    }
}

fn to_record(sheet: &Sheet) -> Record {
    let name =
        |player: &Player| player.name.clone().or(player.level.map(|level| format!("Fivefold level {level}")));
    let worded =
        REASON_WORDS.into_iter().find(|&(reason, _)| sheet.result.is_some_and(|end| end.reason == reason));
    Record {
        times: sheet.times.iter().map(|&ms| (ms > 0).then(|| Duration::from_millis(ms.into()))).collect(),
        black: name(&sheet.players.black),
        white: name(&sheet.players.white),
        result: sheet.result.map(|ending| ending.winner.map_or(GameResult::Draw, GameResult::Win)),
        reason: worded.map(|(_, word)| word.to_owned()),
        ..sheet.line.to_record()
    }
}
