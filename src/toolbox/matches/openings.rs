//! `fivefold openings`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::arena::openings::{Judge, Recipe, generate};
use crate::arena::store::cannot_write;
use crate::files::Draft;
use crate::game::{Point, Position, Rule, Size, format_moves};
use crate::record::format_offsets;
use crate::search::{Config, Limits, Request, Searcher};

/// The table is cleared before each short search, so it should be small.
const HASH_BYTES: usize = 1 << 20;

/// Generate balanced openings, with no two alike under symmetry
#[derive(clap::Args)]
pub struct OpeningsCommand {
    /// freestyle, standard, renju, caro or caro-overline
    #[arg(long, default_value_t = Rule::Freestyle)]
    rule: Rule,
    /// The board, such as 15 or 15x20
    #[arg(long, default_value = "15")]
    size: Size,
    /// How many openings to make
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The fewest stones in an opening
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=20))]
    min_stones: u8,
    /// The most stones in an opening
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..=20))]
    max_stones: u8,
    /// Nodes of the search that judges an opening
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many percentage points from 50 the win chance may be
    #[arg(long, value_name = "POINTS", default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..=49))]
    margin: u8,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write offsets from the centre, as Piskvork reads them, in place of pos notation
    #[arg(long)]
    offsets: bool,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
}

impl OpeningsCommand {
    pub fn run(self) -> Result<()> {
        ensure!(self.min_stones <= self.max_stones, "--min-stones is more than --max-stones");
        let recipe = Recipe {
            rule: self.rule,
            size: self.size,
            stones: self.min_stones.into()..=self.max_stones.into(),
            nodes: self.nodes,
            margin: f64::from(self.margin) / 100.0,
            seed: self.seed,
        };
        let new_judge = || Searcher::new(Config { hash_bytes: HASH_BYTES, ..Config::default() });
        let openings = generate(&recipe, new_judge);
        let Some(path) = &self.out else {
            return match self.write(openings, &mut io::stdout()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                found => self.check_count(found?),
            };
        };
        ensure!(self.force || !path.exists(), "{} exists: give --force to replace it", path.display());
        let mut draft = Draft::create(path).with_context(|| cannot_write(path))?;
        self.check_count(self.write(openings, &mut draft).with_context(|| cannot_write(path))?)?;
        draft.finish().with_context(|| cannot_write(path))
    }

    /// Tells how many there were.
    fn write(&self, openings: impl Iterator<Item = Vec<Point>>, out: &mut impl Write) -> io::Result<u32> {
        let mut found = 0;
        for opening in openings.take(self.count as usize) {
            out.write_all(self.line(&opening).as_bytes())?;
            found += 1;
        }
        Ok(found)
    }

    fn check_count(&self, found: u32) -> Result<()> {
        ensure!(found == self.count, "found only {found} openings: allow more stones or a wider --margin");
        Ok(())
    }

    fn line(&self, opening: &[Point]) -> String {
        (if self.offsets { format_offsets(opening, self.size) } else { format_moves(opening) }) + "\n"
    }
}

impl Judge for Searcher {
    fn win_chance(&mut self, position: &Position, nodes: u64) -> f64 {
        self.clear();
        let request = Request::new(position, Limits { nodes: Some(nodes), ..Limits::default() });
        let mut scores = Vec::new();
        self.search(&request, &mut |report| scores.extend(report.lines.first().map(|line| line.score)));
        // Scores swing between odd and even depths, so take one of each.
        match scores[..] {
            [] => 0.0,
            [.., before, last] if !last.is_decisive() => before.win_chance().midpoint(last.win_chance()),
            [.., last] => last.win_chance(),
        }
    }
}
