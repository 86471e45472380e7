//! Other players' games, to measure a model on.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::eval::Score;
use crate::game::{Game, Outcome, Rule, Size, parse_moves};
use crate::record::decode_text;
use crate::train::data::shard::{SearchedMove, TrainingGame};

const MAX_CHECK_BYTES: u64 = 1 << 26;

/// Each move counts as the best, and each position as worth the game's result.
pub fn read_outside_games(path: &Path) -> anyhow::Result<Vec<TrainingGame>> {
    if fs::metadata(path)?.len() > MAX_CHECK_BYTES {
        bail!("larger than the limit of {MAX_CHECK_BYTES} bytes");
    }
    let read = |line: &str| -> anyhow::Result<TrainingGame> {
        let points = parse_moves(line.split_whitespace().last().unwrap_or_default())?;
        let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, &points)?;
        let mut moves: Vec<_> = points
            .iter()
            .map(|&point| SearchedMove {
                played: point,
                best: point,
                score: Score::DRAW,
                options: Vec::new(),
            })
            .collect();
        if let (Some(last), Some(Outcome::Five { .. })) = (moves.last_mut(), game.outcome()) {
            last.score = Score::win_in(1);
        }
        Ok(TrainingGame { rule: Rule::Freestyle, size: Size::STANDARD, opening: Vec::new(), moves })
    };
    let text = decode_text(&fs::read(path)?);
    ensure!(!text.trim().is_empty(), "it holds no games");
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    lines.map(|(line, number)| read(line).with_context(|| format!("line {number}"))).collect()
}
