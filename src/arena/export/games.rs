//! A game as `.psq`, SGF, GGF and PGN.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::arena::played::{PlayedGame, Timestamp};
use crate::arena::reversi::game_of;
use crate::arena::setup::Settings;
use crate::arena::store::{PSQ_FOLDER, cannot_write, create_folder, file_name_part};
use crate::files::Draft;
use crate::game::Side;
use crate::record::{self, Format, GameRecord, Info, NodeId, StatedResult};
use crate::reversi::Move;
use crate::reversi::record::{Forfeit, Note, Record};
use crate::round::{Action, GameKind, Reason};

fn to_record(settings: &Settings, game: &PlayedGame) -> GameRecord {
    let mut record = GameRecord::new(Some(settings.rule), settings.size);
    record.info = Info {
        black: Some(game.black.clone()),
        white: Some(game.white.clone()),
        event: Some(format!("game {}", game.number)),
        date: game.finished.map(Timestamp::date),
        opening_rule: settings.opening_rule.map(|rule| rule.to_string()),
        result: Some(StatedResult { winner: game.winner, reason: game.ending }),
        result_details: Some(game.reason.clone()),
        ..Info::default()
    };
    let prepared = if game.opening_steps.is_empty() { &game.opening[..] } else { &[] };
    let mut node = record.add_line(NodeId::ROOT, prepared);
    for step in &game.opening_steps {
        node = record.add_action(node, step.action);
    }
    for played in &game.moves {
        node = record.add_action(node, Action::Place { point: played.at });
        record.tree.set_time(node, Some(played.ms.into()));
    }
    record
}

pub(super) fn sgf(settings: &Settings, game: &PlayedGame) -> String {
    record::to_sgf(&to_record(settings, game))
}

/// GGF knows only two kinds of forfeit, so any but a loss on time is written as a resignation.
pub(super) fn ggf(game: &PlayedGame) -> Result<String> {
    let mut record =
        Record::new(game_of(game.stones()).with_context(|| format!("game {} is damaged", game.number))?);
    record.set_tag("PC", format!("game {}", game.number));
    if let Some(finished) = game.finished {
        record.set_tag("DT", finished.date());
    }
    record.set_tag("PB", &game.black);
    record.set_tag("PW", &game.white);
    if game.ending.is_forfeit() {
        let forfeit = if game.ending == Reason::Time { Forfeit::Timeout } else { Forfeit::Resignation };
        record.set_result(if game.winner == Some(Side::Black) { 64 } else { -64 }, Some(forfeit));
    }
    let moves = record.game.moves();
    let placings = (0..moves.len()).filter(|&index| moves[index] != Move::Pass);
    for (index, played) in placings.skip(game.opening.len()).zip(&game.moves) {
        let score = played.thought.score.map(|score| score.0 as f32);
        record.notes.insert(index, Note { score, time: Some(played.ms.into()) });
    }
    Ok(record.to_ggf() + "\n")
}

/// Writes a gomoku game's `.psq` file, so that it can be opened while the tournament goes on.
pub fn save_psq(dir: &Path, settings: &Settings, game: &PlayedGame) -> Result<()> {
    if settings.game != GameKind::Gomoku {
        return Ok(());
    }
    let [black, white] = Side::BOTH.map(|side| file_name_part(game.name(side)));
    let folder = dir.join(PSQ_FOLDER);
    let path = folder.join(format!("{:06}_{black}_vs_{white}.psq", game.number));
    let bytes = record::write(&[to_record(settings, game)], Format::Psq, None)?.bytes;
    // Reading costs much less than writing again.
    if fs::read(&path).is_ok_and(|saved| saved == bytes) {
        return Ok(());
    }
    create_folder(&folder)?;
    let write = || {
        let mut draft = Draft::create(&path)?;
        draft.write_all(&bytes)?;
        draft.finish_unsynced()
    };
    write().with_context(|| cannot_write(&path))
}

/// For rating programs, which want chess: the colours are true, the moves are not.
pub(super) fn pgn(settings: &Settings, game: &PlayedGame) -> String {
    let result = ["0-1", "1/2-1/2", "1-0"][game.half_points(Side::White)];
    let date = game.finished.map_or("????.??.??".to_owned(), |moment| moment.date().replace('-', "."));
    let tags = [
        ("Event", &*settings.game_name()),
        ("Site", "?"),
        ("Date", &date),
        ("Round", &game.number.to_string()),
        ("White", &game.white),
        ("Black", &game.black),
        ("Result", result),
        ("Termination", &game.ending.to_string()),
    ]
    .map(|(tag, value)| format!("[{tag} \"{}\"]\n", value.replace('\\', r"\\").replace('"', "\\\"")));
    format!("{}\n1. e4 e5 {result}\n\n", tags.concat())
}
