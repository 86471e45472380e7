//! `fivefold solve`: proves a forced win, or that there is none of its kind.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, value_parser};
use serde::Serialize;

use super::common::{print_board, print_json, spaced, stop_on_interrupt};
use super::game_input::GameInput;
use crate::game::{Point, Position, Side};
use crate::solve::{Allowance, Conclusion, Kind, Limit, Solution, solve};

const DEFAULT_TIME: Duration = Duration::from_secs(30);

/// Prove a forced win for the side to move
#[derive(Args)]
pub struct SolveCommand {
    #[command(flatten)]
    input: GameInput,
    /// The kind of win to look for; each includes those before it
    #[arg(long, value_name = "KIND", value_enum, default_value_t = By::Threats)]
    by: By,
    /// Give up after this long, such as 500ms or 2min [default: 30s, unless --nodes is given]
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Give up after this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Roughly the most memory to use
    #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = value_parser!(u16).range(1..))]
    hash: u16,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    /// Every move threatens a five (VCF)
    Fours,
    /// Every move threatens a five, or a four that cannot be blocked
    Threes,
    /// Every move threatens a win by fours (VCT)
    Threats,
}

#[derive(Serialize)]
struct Answer {
    to_move: Side,
    result: &'static str,
    /// The kind of the win, or else the kind that was looked for.
    by: Kind,
    line: Vec<Point>,
    limit: Option<Limit>,
    nodes: u64,
    time_ms: f64,
}

impl SolveCommand {
    pub fn run(self) -> Result<()> {
        let game = self.input.read_puzzle()?;
        let kind = match self.by {
            By::Fours => Kind::Fours,
            By::Threes => Kind::Threes,
            By::Threats => Kind::Threats,
        };
        let allowance = Allowance {
            time: self.time.or(self.nodes.is_none().then_some(DEFAULT_TIME)),
            nodes: self.nodes,
            memory_bytes: usize::from(self.hash) << 20,
            handle: stop_on_interrupt()?,
        };
        let started = Instant::now();
        let solution = solve(game.position(), kind, allowance)
            .context("the checker refused the solver's proof; please report this position as a bug")?;
        let answer = Answer::new(game.position(), kind, &solution, started.elapsed());
        if self.json {
            return print_json(&game, answer);
        }
        print_board(&game, &answer.line)?;
        let Answer { result, nodes, time_ms, .. } = answer;
        Ok(writeln!(io::stdout(), "\n{result}: {}\n{nodes} nodes, {time_ms:.1} ms", answer.explanation())?)
    }
}

impl Answer {
    fn new(position: &Position, asked: Kind, solution: &Solution, elapsed: Duration) -> Self {
        let (result, by, line, limit) = match &solution.conclusion {
            Conclusion::Win(proof) => ("win", proof.kind(), proof.main_line(position), None),
            Conclusion::None => ("none", asked, Vec::new(), None),
            Conclusion::Unknown(limit) => ("unknown", asked, Vec::new(), Some(*limit)),
        };
        let time_ms = elapsed.as_micros() as f64 / 1000.0;
        Self { to_move: position.to_move, result, by, line, limit, nodes: solution.nodes, time_ms }
    }

    fn explanation(&self) -> String {
        let Self { to_move, by, .. } = self;
        let cause = match self.limit {
            None if self.line.is_empty() => return format!("{to_move} has no forced win by {by}"),
            None => {
                return format!("{to_move} wins by {by}, and the proof is checked\n{}", spaced(&self.line));
            }
            Some(Limit::Time) => "the time ran out",
            Some(Limit::Nodes) => "the nodes ran out",
            Some(Limit::Interrupt) => "the search was stopped",
        };
        format!("{cause} before a win by {by} was proved or ruled out")
    }
}
