//! A game as `.psq`, SGF and PGN.

use std::path::Path;
use std::{fs, io, iter};

use anyhow::{Context, Result};

use crate::arena::played::PlayedGame;
use crate::arena::setup::Settings;
use crate::arena::store::{Store, cannot_write, create_folder, file_name_part};
use crate::game::Side;
use crate::record::{GameResult, Record};

pub(super) fn record(settings: &Settings, game: &PlayedGame) -> Record {
    let thinking_times = game.moves.iter().map(|played| Some(played.ms.into()));
    Record {
        rule: Some(settings.rule),
        size: Some(settings.size),
        moves: game.stones().collect(),
        times: iter::repeat_n(None, game.opening.len()).chain(thinking_times).collect(),
        black: Some(game.black.clone()),
        white: Some(game.white.clone()),
        event: Some(format!("game {}", game.number)),
        result: Some(game.winner.map_or(GameResult::Draw, GameResult::Win)),
        reason: Some(game.reason.clone()),
        ..Record::default()
    }
}

/// Writes a game's `.psq` file, so that it can be opened while the tournament goes on.
pub fn save_game(store: &Store, game: &PlayedGame) -> Result<()> {
    save_psq(&store.dir, game, &record(&store.settings, game))
}

pub(super) fn save_psq(dir: &Path, game: &PlayedGame, record: &Record) -> Result<()> {
    let [black, white] = Side::BOTH.map(|side| file_name_part(game.name(side)));
    let folder = dir.join("games");
    let path = folder.join(format!("{:06}_{black}_vs_{white}.psq", game.number));
    let text = record.to_psq();
    // Reading costs much less than writing again.
    match fs::read(&path) {
        Ok(saved) if saved == text.as_bytes() => return Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotFound && !folder.is_dir() => create_folder(&folder)?,
        _ => {}
    }
    fs::write(&path, text).with_context(|| cannot_write(&path))
}

/// For rating programs, which want chess: the colours are true, the moves are not.
pub(super) fn pgn(settings: &Settings, game: &PlayedGame) -> String {
    let result = ["0-1", "1/2-1/2", "1-0"][game.half_points(Side::White)];
    let tags = [
        ("Event", &*format!("{} {}", settings.rule, settings.size)),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", &game.number.to_string()),
        ("White", &game.white),
        ("Black", &game.black),
        ("Result", result),
        ("Termination", &game.ending.to_string()),
    ]
    .map(|(tag, value)| format!("[{tag} \"{}\"]\n", value.replace('\\', r"\\").replace('"', "\\\"")));
    format!("{}\n1. e4 e5 {result}\n\n", tags.concat())
}
