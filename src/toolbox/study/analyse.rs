//! `fivefold analyse`: the best lines of a position, as the search finds them.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;

use super::common::{
    SearchOptions, mirror_note, pattern_of, percent, print_board, print_json, spaced, stop_on_interrupt,
};
use super::game_input::GameInput;
use crate::analysis::with_mirror_duplicates;
use crate::game::{Game, Pattern, Point, Position, Side, parse_moves};
use crate::search::{Line, Report, Request};

/// Show the best lines of a position, until a limit or Ctrl-C
#[derive(Args)]
pub struct AnalyseCommand {
    #[command(flatten)]
    input: GameInput,
    /// How many of the best lines to show; mirror moves share one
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
    pattern: Option<Pattern>,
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
    mirrors: Vec<Point>,
}

/// The position, and the moves that the user has left out.
struct Question<'a> {
    game: &'a Game,
    excluded: Vec<Point>,
}

impl AnalyseCommand {
    pub fn run(self) -> Result<()> {
        let game = self.input.read_position()?;
        let position = game.position();
        let question = Question { game: &game, excluded: self.excluded_moves(position)? };
        let excluded =
            with_mirror_duplicates(position, &question.excluded, |point| position.grid.mirrors(point));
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
            return print_json(&game, question.summarise(&report));
        }
        print_board(&game, &[])?;
        let mut shown = Vec::new();
        let mut show = |report: &Report| {
            shown.clone_from(&report.lines);
            // Once nobody reads the output, there is no point in going on.
            question.print(report).unwrap_or_else(|_| handle.stop());
        };
        let report = self.search.searcher().search(&request, &mut show);
        // The depth that was cut short may have changed the lines.
        if report.lines != shown {
            question.print(&report)?;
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

impl Question<'_> {
    fn mirrors(&self, point: Point) -> Vec<Point> {
        let mut mirrors = self.game.position().grid.mirrors(point);
        mirrors.retain(|mirror| !self.excluded.contains(mirror));
        mirrors
    }

    fn summarise<'a>(&self, report: &'a Report) -> Analysis<'a> {
        let analysed = |Line { score, moves }: &'a Line| AnalysedLine {
            point: moves[0],
            win_chance: score.win_chance(),
            score: score.to_string(),
            line: moves,
            mirrors: self.mirrors(moves[0]),
        };
        Analysis {
            to_move: self.game.position().to_move,
            pattern: pattern_of(self.game),
            depth: report.depth,
            nodes: report.nodes,
            time_ms: report.elapsed.as_millis(),
            lines: report.lines.iter().map(analysed).collect(),
        }
    }

    fn print(&self, report: &Report) -> io::Result<()> {
        let mut out = io::stdout().lock();
        writeln!(
            out,
            "\ndepth {}, {} nodes, {:.2} s",
            report.depth,
            report.nodes,
            report.elapsed.as_secs_f64()
        )?;
        for (rank, Line { score, moves }) in (1..).zip(&report.lines) {
            let (chance, mirrors) = (percent(score.win_chance()), mirror_note(&self.mirrors(moves[0])));
            writeln!(out, "{rank:>3}. {chance:>6} {:>6}  {}{mirrors}", score.to_string(), spaced(moves))?;
        }
        Ok(())
    }
}
