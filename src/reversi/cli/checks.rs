//! `perft` and `bench`: counts that show whether a change has altered the rules or the search.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;

use super::options::{EngineOptions, SimdOption};
use super::speed;
use crate::reversi::perft::perft;
use crate::reversi::record::parse_moves;
use crate::reversi::rules::Board;
use crate::reversi::search::{Engine, Limits};

/// Count the lines of play from the start, for each length up to DEPTH
#[derive(Args)]
pub struct PerftCommand {
    /// In plies; a pass is one
    #[arg(default_value_t = 11, value_parser = clap::value_parser!(u32).range(1..=20))]
    depth: u32,
    #[command(flatten)]
    simd: SimdOption,
}

impl PerftCommand {
    pub fn run(self) -> Result<()> {
        for depth in 1..=self.depth {
            writeln!(io::stdout(), "{depth} {}", perft(Board::START, depth, self.simd.choice()))?;
        }
        Ok(())
    }
}

/// Games of the engine against itself, stopped with 18 empty squares.
const BENCH_GAMES: [&str; 4] = [
    "f5f4c3e6f3g3g4g5h3e3d3f2h4d2e2e1d6h5h6c2f6b3g2c4f1c6c5e7d7b5b4e8c7h1g1g6f8b7d8h2g7a5",
    "f5f6e6f4e3d6c6c4e7d7c3e8c7c5d8b5f8f3g6h6g4c8b8e2b4d3g5b6b3c2f7h3a6a5a4b7d1g3h4h5g2f2",
    "d3c5c6e3f3c7e6f4g5d6f5g2c4d2c3b4d7g4f2c2h4f6e7e8c8f8f7g8b3g3a4e1f1e2h1g1d1g7h2h3h7h8",
    "e6f6g6g7c4g5h6e7d6c7c6c5d7f3b8d8f7e8h8e3b6c8f8f5b5c3b3b4a3a4a5b7d2c1e1c2d3f4e2d1b1f2",
];
const MIDGAME_PLIES: [usize; 3] = [10, 20, 30];
const MIDGAME_DEPTH: u32 = 12;

/// Search fixed positions. On one thread the node count is the same on every machine
#[derive(Args)]
pub struct BenchCommand {
    #[command(flatten)]
    engine: EngineOptions,
}

impl BenchCommand {
    pub fn run(self) -> Result<()> {
        let (mut midgames, mut endgames) = (Vec::new(), Vec::new());
        for moves in BENCH_GAMES {
            let game = parse_moves(moves)?;
            midgames.extend(MIDGAME_PLIES.map(|ply| game.positions()[ply]));
            endgames.push(*game.position());
        }
        let mut engine = Engine::new(self.engine.config()?);
        let (mut out, mut total) = (io::stdout(), 0);
        let parts = [
            ("midgame", midgames, Limits::to_depth(MIDGAME_DEPTH)),
            ("endgame", endgames, Limits::default()),
        ];
        for (name, positions, limits) in parts {
            let started = Instant::now();
            let nodes = positions
                .iter()
                .map(|position| engine.search(position, limits, &|| false, |_| {}).nodes)
                .sum();
            let time: Duration = started.elapsed();
            writeln!(out, "{name}: {nodes} nodes, {:.1} million a second", speed(nodes, time))?;
            total += nodes;
        }
        Ok(writeln!(out, "{total} nodes ({})", engine.config().simd.name())?)
    }
}
