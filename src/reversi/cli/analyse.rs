//! `analyse`: the best moves of a position, or a review of a whole game.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde_json::{Value, json};

use super::input::read_text;
use super::options::EngineOptions;
use crate::game::Side;
use crate::reversi::record;
use crate::reversi::rules::{Game, Move, Position, Square};
use crate::reversi::search::{Analysis, Engine, Limits};
use crate::reversi::{MoveReview, review};

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_REVIEW_TIME: Duration = Duration::from_millis(200);

/// Show the best moves of a position, or review a game
#[derive(Args)]
pub struct AnalyseCommand {
    /// Moves (f5d6c3), a GGF game, a position as in an OBF file, or a file of those (`-` reads
    /// standard input) [default: the start]
    #[arg(allow_hyphen_values = true)]
    input: Option<String>,
    /// Which game or position of a file that has several, from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Compare each move of the game with the best
    #[arg(long)]
    review: bool,
    /// How many moves to score
    #[arg(long, value_name = "N", default_value = "3", conflicts_with = "review")]
    lines: NonZeroUsize,
    /// Search depth
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Time for a position [default without --depth: 2s, or 200ms in a review]
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

impl AnalyseCommand {
    pub fn run(self) -> Result<()> {
        let game = self.read_game()?;
        let mut engine = Engine::new(self.engine.config()?);
        let default_time = if self.review { DEFAULT_REVIEW_TIME } else { DEFAULT_TIME };
        let limits = Limits {
            time: self.time.or(self.depth.is_none().then_some(default_time)),
            lines: self.lines.get(),
            ..self.depth.map_or_else(Limits::default, Limits::to_depth)
        };
        let text = if self.review {
            ensure!(!game.moves().is_empty(), "there are no moves to review");
            let mut moves = Vec::new();
            review(&mut engine, &game, limits, &|| false, |reviewed| moves.push(reviewed));
            moves.reverse();
            if self.json { review_json(&game, &moves).to_string() } else { review_text(&game, &moves) }
        } else {
            let position = game.position();
            let analysis = engine.search(position, limits, &|| false, |_| {});
            if self.json {
                analysis_json(position, &analysis).to_string()
            } else {
                analysis_text(position, &analysis)
            }
        };
        Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
    }

    fn read_game(&self) -> Result<Game> {
        let Some(input) = self.input.as_deref().filter(|input| !input.is_empty()) else {
            return Ok(Game::default());
        };
        let mut games = if input == "-" || Path::new(input).exists() {
            parse_games(&read_text(Path::new(input))?).with_context(|| input.to_owned())?
        } else {
            parse_games(input).context("the input is neither a file nor a sound game")?
        };
        match (games.len(), self.game) {
            (0, _) => bail!("the input has no game"),
            (1, None) => Ok(games.remove(0)),
            (count, None) => bail!("the input has {count} games: choose one with --game"),
            (count, Some(number)) if number.get() > count => bail!("there is no game {number} among {count}"),
            (_, Some(number)) => Ok(games.swap_remove(number.get() - 1)),
        }
    }
}

fn parse_games(text: &str) -> Result<Vec<Game>> {
    Ok(if record::is_positions(text) {
        record::read_positions(text)?.into_iter().map(Game::new).collect()
    } else {
        record::read(text)?.into_iter().map(|record| record.game).collect()
    })
}

fn analysis_json(position: &Position, analysis: &Analysis) -> Value {
    let lines: Vec<Value> = analysis
        .lines
        .iter()
        .map(|line| json!({ "move": line.moves[0], "score": line.score.discs(), "line": line.moves }))
        .collect();
    json!({
        "position": position.to_string(),
        "depth": analysis.depth,
        "exact": analysis.is_exact,
        "nodes": analysis.nodes,
        "lines": lines,
    })
}

fn analysis_text(position: &Position, analysis: &Analysis) -> String {
    let mut text = "  a b c d e f g h".to_owned();
    for square in Square::all() {
        if square.x() == 0 {
            text += &format!("\n{}", square.y() + 1);
        }
        text += position.disc(square).map_or(" .", |side| [" X", " O"][side.index()]);
    }
    let [black, white] = Side::BOTH.map(|side| position.count(side));
    text += &format!("\n\nblack (X) {black}, white (O) {white}; ");
    if position.is_over() {
        return text + "the game is over";
    }
    let depth = if analysis.is_exact { "solved".to_owned() } else { format!("depth {}", analysis.depth) };
    text += &format!("{} to move; {depth}, {} nodes\n", position.to_move(), analysis.nodes);
    for line in &analysis.lines {
        let moves: Vec<String> = line.moves.iter().map(Move::to_string).collect();
        text += &format!("{:>7}  {}\n", line.score, moves.join(" "));
    }
    text
}

fn review_json(game: &Game, moves: &[MoveReview]) -> Value {
    let describe = |reviewed: &MoveReview| {
        json!({
            "side": game.positions()[reviewed.ply].to_move(),
            "move": reviewed.played,
            "score": reviewed.score.discs(),
            "best": reviewed.best,
            "best_score": reviewed.best_score.discs(),
            "exact": reviewed.is_exact,
        })
    };
    json!({ "moves": moves.iter().map(describe).collect::<Vec<_>>() })
}

fn review_text(game: &Game, moves: &[MoveReview]) -> String {
    let mut text = "  #  side   move   score  best    loss\n".to_owned();
    for (number, reviewed) in (1..).zip(moves.iter().filter(|reviewed| reviewed.played != Move::Pass)) {
        let side = game.positions()[reviewed.ply].to_move();
        text += &format!("{number:3}  {side:5}  {:4}  {:>6}", reviewed.played, reviewed.score);
        if reviewed.best != reviewed.played {
            text += &format!("  {:4}  {:6.2}", reviewed.best, (reviewed.best_score - reviewed.score).discs());
        }
        text.push('\n');
    }
    text
}
