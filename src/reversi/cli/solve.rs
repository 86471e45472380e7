//! `solve`: exact results for a file of positions.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;

use super::input::read_text;
use super::options::EngineOptions;
use super::speed;
use crate::reversi::record::read_positions;
use crate::reversi::rules::Move;
use crate::reversi::search::{Engine, Limits};

/// Find a best move and the exact disc difference for each position of a file
#[derive(Args)]
pub struct SolveCommand {
    /// One position a line: 64 of X, O and -, then the mover. `-` reads standard input
    #[arg(value_name = "FILE.obf")]
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Serialize)]
struct Solution {
    /// `None` if the game is over.
    #[serde(rename = "move")]
    best: Option<Move>,
    score: i32,
}

#[derive(Serialize)]
struct Solutions {
    positions: Vec<Solution>,
}

impl SolveCommand {
    pub fn run(self) -> Result<()> {
        let name = self.file.display();
        let positions = read_positions(&read_text(&self.file)?).with_context(|| name.to_string())?;
        ensure!(!positions.is_empty(), "{name} has no positions");
        let mut engine = Engine::new(self.engine.config()?);
        let mut out = io::stdout();
        if !self.json {
            writeln!(out, "   #  empties  move  score          nodes   seconds  line")?;
        }
        let (mut solutions, mut nodes, mut time) = (Vec::new(), 0, Duration::ZERO);
        for (number, position) in (1..).zip(&positions) {
            let analysis = engine.search(position, Limits::default(), &|| false, |_| {});
            let line = analysis.lines.first();
            let score = line.map_or(position.board().final_margin(), |line| line.score.discs() as i32);
            solutions.push(Solution { best: line.map(|line| line.moves[0]), score });
            (nodes, time) = (nodes + analysis.nodes, time + analysis.time);
            if !self.json {
                let moves: Vec<String> =
                    line.iter().flat_map(|line| &line.moves).map(Move::to_string).collect();
                writeln!(
                    out,
                    "{number:4}  {:7}  {:>4}  {score:+5}  {:13}  {:8.3}  {}",
                    position.board().empty_count(),
                    moves.first().map_or("-", String::as_str),
                    analysis.nodes,
                    analysis.time.as_secs_f64(),
                    moves.concat(),
                )?;
            }
        }
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&Solutions { positions: solutions })?)?;
        } else {
            let (seconds, speed) = (time.as_secs_f64(), speed(nodes, time));
            writeln!(out, "total: {nodes} nodes in {seconds:.3} s, {speed:.1} million a second")?;
        }
        Ok(())
    }
}
