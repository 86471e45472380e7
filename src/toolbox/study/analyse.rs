//! `fivefold analyse`: the best lines of a position, as the search finds them.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;

use super::common::{SearchOptions, percent, print_board, print_json, spaced, stop_on_interrupt};
use super::game_input::GameInput;
use crate::game::{Point, Position, Side, parse_moves};
use crate::search::{Line, Report, Request};

/// Show the best lines of a position, until a limit or Ctrl-C
#[derive(Args)]
pub struct AnalyseCommand {
    #[command(flatten)]
    input: GameInput,
    /// How many of the best lines to show
    #[arg(long, value_name = "N", default_value = "3")]
    lines: NonZeroUsize,
    /// Moves to leave out, such as h8,i9
    #[arg(long, value_name = "MOVES")]
    exclude: Vec<String>,
    #[command(flatten)]
    search: SearchOptions,
    /// Print only the final result, as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Analysis<'a> {
    to_move: Side,
    depth: u32,
    nodes: u64,
    time_ms: u128,
    lines: Vec<AnalysedLine<'a>>,
}

#[derive(Serialize)]
struct AnalysedLine<'a> {
    #[serde(rename = "move")]
    point: Point,
    win_chance: f64,
    score: String,
    line: &'a [Point],
}

impl<'a> From<&'a Line> for AnalysedLine<'a> {
    fn from(Line { score, moves }: &'a Line) -> Self {
        Self { point: moves[0], win_chance: score.win_chance(), score: score.to_string(), line: moves }
    }
}

impl AnalyseCommand {
    pub fn run(self) -> Result<()> {
        let game = self.input.read_position()?;
        let position = game.position();
        let excluded = self.excluded_moves(position)?;
        let handle = stop_on_interrupt()?;
        let request = Request {
            recent: game.moves(),
            handle: handle.clone(),
            excluded: &excluded,
            lines: self.lines.get(),
            ..Request::new(position, self.search.limits())
        };
        if self.json {
            let report = self.search.searcher().search(&request, &mut |_| {});
            return print_json(&game, summarise(&report, position.to_move));
        }
        print_board(&game, &[])?;
        let mut shown = Vec::new();
        let mut show = |report: &Report| {
            shown.clone_from(&report.lines);
            // Once nobody reads the output, there is no point in going on.
            print_report(report).unwrap_or_else(|_| handle.stop());
        };
        let report = self.search.searcher().search(&request, &mut show);
        // The depth that was cut short may have changed the lines.
        if report.lines != shown {
            print_report(&report)?;
        }
        let best = report.lines.first().context("the search found no move")?;
        let chance = percent(best.score.win_chance());
        Ok(writeln!(io::stdout(), "\nbest move: {}, {chance} for {}", best.moves[0], position.to_move)?)
    }

    fn excluded_moves(&self, position: &Position) -> Result<Vec<Point>> {
        let excluded = parse_moves(&self.exclude.join(",")).context("--exclude")?;
        for &point in &excluded {
            ensure!(
                position.size().contains(point),
                "--exclude: {point} is off the {} board",
                position.size()
            );
            ensure!(position.grid.get(point).is_none(), "--exclude: {point} is occupied");
        }
        let has_move = position.legal_moves().any(|point| !excluded.contains(&point));
        ensure!(has_move, "{} has no legal move left to analyse", position.to_move);
        Ok(excluded)
    }
}

fn summarise(report: &Report, to_move: Side) -> Analysis<'_> {
    let lines = report.lines.iter().map(AnalysedLine::from).collect();
    Analysis { to_move, depth: report.depth, nodes: report.nodes, time_ms: report.elapsed.as_millis(), lines }
}

fn print_report(report: &Report) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "\ndepth {}, {} nodes, {:.2} s", report.depth, report.nodes, report.elapsed.as_secs_f64())?;
    (1..).zip(&report.lines).try_for_each(|(rank, Line { score, moves })| {
        writeln!(
            out,
            "{rank:>3}. {:>6} {:>6}  {}",
            percent(score.win_chance()),
            score.to_string(),
            spaced(moves)
        )
    })
}
