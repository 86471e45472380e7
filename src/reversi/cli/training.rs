//! The steps of training, which `scripts/train-reversi.sh` puts together.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand, value_parser};
use rayon::prelude::*;

use super::options::{EvaluationOptions, read_weights};
use crate::files::{remove_drafts_of, write_whole};
use crate::reversi::eval::Evaluation;
use crate::reversi::record::format_moves;
use crate::reversi::search::probcut::probe_depth;
use crate::reversi::search::{Config, Engine};
use crate::reversi::train::deviations::{self, Scores};
use crate::reversi::train::fit::{Fit, Samples};
use crate::reversi::train::openings::balanced_openings;
use crate::reversi::train::selfplay::{Settings, play_games};
use crate::reversi::train::shard::{Shard, samples};

const SHARD_EXTENSION: &str = "games";
/// One game in so many is kept out of the fit, to measure its error.
const HELD_OUT: usize = 100;

#[derive(Subcommand)]
pub enum Command {
    Selfplay(SelfplayCommand),
    Fit(FitCommand),
    Deviations(DeviationsCommand),
    Openings(OpeningsCommand),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Selfplay(command) => command.run(),
            Self::Fit(command) => command.run(),
            Self::Deviations(command) => command.run(),
            Self::Openings(command) => command.run(),
        }
    }
}

/// Play training games on all cores. The same command resumes
#[derive(Args)]
pub struct SelfplayCommand {
    /// Folder for the shards
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many files of games to make
    #[arg(long, value_name = "N", default_value_t = 10)]
    shards: u32,
    /// Games in a shard
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Search depth for each move
    #[arg(long, value_name = "PLIES", default_value_t = 4, value_parser = value_parser!(u32).range(1..=30))]
    depth: u32,
    /// Empty squares from which positions are solved
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(4..=30))]
    solve_within: u32,
    /// Different seeds give different games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    evaluation: EvaluationOptions,
}

impl SelfplayCommand {
    fn run(self) -> Result<()> {
        let evaluation = self.evaluation.load()?;
        let player = match &evaluation {
            Evaluation::Classic => "classic".to_owned(),
            Evaluation::Patterns(weights) => {
                format!("{:08x}", crc32fast::hash(bytemuck::cast_slice(weights.values())))
            }
        };
        let Self { games, depth, solve_within, seed, .. } = self;
        let wanted =
            format!("player={player} games={games} depth={depth} solve-within={solve_within} seed={seed}");
        let settings = Settings { games: games as usize, depth, solve_within };
        fs::create_dir_all(&self.out).with_context(|| self.out.display().to_string())?;
        // One job a shard, or a resumed run would leave the missing ones to a single thread.
        (0..self.shards).into_par_iter().with_max_len(1).try_for_each(|number| {
            let path = self.out.join(format!("{number:05}.{SHARD_EXTENSION}"));
            if path.exists() {
                let found = read_shard(&path)?.settings;
                ensure!(found == wanted, "{} was made with {found}, not {wanted}", path.display());
                return Ok(());
            }
            remove_drafts_of(&path)?;
            let games = play_games(evaluation.clone(), settings, u64::from(seed) << 32 | u64::from(number));
            let shard = Shard { settings: wanted.clone(), games };
            write_whole(&path, &shard.to_bytes()).with_context(|| path.display().to_string())
        })
    }
}

fn read_shard(path: &Path) -> Result<Shard> {
    Shard::read(path).with_context(|| path.display().to_string())
}

/// Fit pattern weights to training games
#[derive(Args)]
pub struct FitCommand {
    /// Folders of shards
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Weights to start from [default: zeros]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 30)]
    passes: u32,
    /// The share of a position's target that comes from the rest of its game, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.7)]
    lookahead: f32,
}

impl FitCommand {
    fn run(self) -> Result<()> {
        ensure!((0.0..=1.0).contains(&self.lookahead), "--lookahead must be from 0 to 1");
        let start = self.from.as_deref().map(read_weights).transpose()?;
        let (training, held_out) = self.read_samples()?;
        eprintln!("{} positions, and {} held out", training.count(), held_out.count());
        let mut fit = Fit::new(&training, start.as_ref());
        for pass in 1..=self.passes {
            fit.step();
            if pass % 10 == 0 || pass == self.passes {
                eprintln!("pass {pass}: held-out error {:.3} discs", held_out.error(&fit.weights()));
            }
        }
        write_whole(&self.out, &fit.weights().to_bytes()).with_context(|| self.out.display().to_string())
    }

    fn read_samples(&self) -> Result<(Samples, Samples)> {
        let (mut training, mut held_out) = (Samples::default(), Samples::default());
        for folder in &self.folders {
            for path in shards_in(folder).with_context(|| folder.display().to_string())? {
                for (number, game) in read_shard(&path)?.games.iter().enumerate() {
                    let set = if number % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut training };
                    set.extend(samples(game, self.lookahead).with_context(|| path.display().to_string())?);
                }
            }
        }
        Ok((training, held_out))
    }
}

fn shards_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == SHARD_EXTENSION));
    paths.sort();
    ensure!(!paths.is_empty(), "there are no .{SHARD_EXTENSION} files here");
    Ok(paths)
}

/// Measure how far shallow searches err from deep ones, for Multi-ProbCut
#[derive(Args)]
pub struct DeviationsCommand {
    /// Positions for each number of empty squares
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=100_000))]
    positions: u32,
    /// The deepest midgame search
    #[arg(long, value_name = "PLIES", default_value_t = 8, value_parser = value_parser!(u32).range(1..=16))]
    depth: u32,
    #[command(flatten)]
    evaluation: EvaluationOptions,
}

impl DeviationsCommand {
    fn run(self) -> Result<()> {
        let evaluation = self.evaluation.load()?;
        let games = deviations::games(evaluation.clone(), self.positions as usize);
        let mut engine =
            Engine::new(Config { hash_bytes: 1 << 20, is_selective: false, ..Config::new(evaluation) });
        let mut out = io::stdout();
        writeln!(out, "empties  shallow  deep  deviation in discs")?;
        for empties in [52, 44, 36, 28, 20] {
            let scores = Scores::measure(&mut engine, &games, empties, self.depth, false);
            for deep in 1..=self.depth {
                for shallow in std::collections::BTreeSet::from([0, probe_depth(deep, false)]) {
                    writeln!(
                        out,
                        "{empties:7}  {shallow:7}  {deep:4}  {:.2}",
                        scores.deviation(shallow, deep)
                    )?;
                }
            }
        }
        for empties in [18, 16, 14] {
            const DEPTH: u32 = 6;
            let scores = Scores::measure(&mut engine, &games, empties, DEPTH, true);
            for shallow in (0..=DEPTH).step_by(2) {
                writeln!(out, "{empties:7}  {shallow:7}   end  {:.2}", scores.deviation(shallow, DEPTH + 1))?;
            }
        }
        Ok(())
    }
}

/// Print random openings of eight moves that a search finds level, one a line
#[derive(Args)]
pub struct OpeningsCommand {
    /// How many
    #[arg(long, value_name = "N", default_value_t = 250, value_parser = value_parser!(u32).range(1..=5000))]
    count: u32,
    /// Different seeds give different openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl OpeningsCommand {
    fn run(self) -> Result<()> {
        for game in balanced_openings(self.seed).take(self.count as usize) {
            writeln!(io::stdout(), "{}", format_moves(&game))?;
        }
        Ok(())
    }
}
