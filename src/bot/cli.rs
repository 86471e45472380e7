//! The command line of `pbrain-fivefold`.

use std::fs::File;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Context;
use clap::{Parser, Subcommand, value_parser};

use super::bench;
use super::brain::Brain;
use super::inbox::Inbox;
use super::output::Output;
use super::settings::Settings;
use crate::analysis::book::Book;
use crate::eval::Weights;
use crate::eval::simd::{InstructionSet, Simd};
use crate::player::Level;
use crate::search::{Config, Params};

/// A gomoku and renju engine. It speaks the Gomocup (Piskvork) protocol on standard input and output.
#[derive(Parser)]
#[command(name = "pbrain-fivefold", version)]
pub struct Cli {
    /// Search threads; INFO thread_num overrides it
    #[arg(long, global = true, default_value_t = 1, value_parser = value_parser!(u16).range(1..=Config::MAX_THREADS as i64))]
    threads: u16,
    /// Size of the hash table, within max_memory [default: 64; less for a short clock or few nodes, more under max_memory]
    #[arg(long, global = true, value_name = "MIB", value_parser = value_parser!(u32).range(1..))]
    hash: Option<u32>,
    /// Play at one of the browser board's levels, from 1 (a beginner) to 6; INFO level overrides it
    #[arg(long, default_value_t = Level::TOP)]
    level: Level,
    /// Think on the opponent's time, which Gomocup forbids; INFO pondering overrides it
    #[arg(long)]
    ponder: bool,
    /// Play from an opening book that `fivefold book` has made; levels below 6 do not use it
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Evaluate with these weights instead of the built-in ones
    #[arg(long, global = true, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Force an instruction set; play is the same on all [default: the best that the processor has]
    #[arg(long, global = true, value_enum)]
    simd: Option<InstructionSet>,
    /// Append the dialogue to a file; RUST_LOG sets the level, or logs to standard error without this
    #[arg(long, global = true, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Yixin-Board passes this; output is UTF-8 anyway.
    #[arg(long, hide = true)]
    force_utf8: bool,
    #[command(subcommand)]
    mode: Option<Mode>,
}

#[derive(Subcommand)]
enum Mode {
    /// Search fixed positions of every rule, and print the node count and the speed
    Bench {
        #[arg(long, default_value_t = bench::DEFAULT_DEPTH)]
        depth: u32,
    },
    /// List the search's tunables as name, default, minimum and maximum
    #[command(hide = !cfg!(feature = "tuning"))]
    Tunables,
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        self.start_logging()?;
        let hash_bytes = self.hash.map(|mib| u64::from(mib) << 20);
        match self.mode {
            None => {
                // Piskvork reads standard error as replies.
                std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
                let inbox = Inbox::from_stdin().context("cannot start the input thread")?;
                let mut settings = Settings::new(self.config()?, hash_bytes);
                (settings.level, settings.ponders) = (self.level, self.ponder);
                if let Some(path) = &self.book {
                    let book = Book::open(path).with_context(|| format!("cannot load {}", path.display()))?;
                    settings.book = Some(Rc::new(book));
                }
                Brain::new(settings, Output::new(std::io::stdout(), inbox.ending.clone())).serve(inbox);
            }
            Some(Mode::Bench { depth }) => {
                bench::run(Settings::new(self.config()?, hash_bytes).config(), depth)?
            }
            Some(Mode::Tunables) => {
                Params::TUNABLES
                    .iter()
                    .for_each(|t| println!("{} {} {} {}", t.name, t.default, t.min, t.max));
            }
        }
        Ok(())
    }

    fn config(&self) -> anyhow::Result<Config> {
        let mut config = Config { threads: self.threads.into(), ..Config::default() };
        if let Some(set) = self.simd {
            config.simd = Simd::new(set)?;
        }
        if let Some(path) = &self.weights {
            config.weights =
                Weights::load(path).with_context(|| format!("cannot load {}", path.display()))?;
        }
        Ok(config)
    }

    /// Off unless asked for: some managers read standard error as replies, and others never drain it.
    fn start_logging(&self) -> anyhow::Result<()> {
        let level = if self.log.is_some() { "debug" } else { "off" };
        let mut builder = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(level));
        if let Some(path) = &self.log {
            let file = File::options().create(true).append(true).open(path);
            let file = file.with_context(|| format!("cannot open {}", path.display()))?;
            builder.target(env_logger::Target::Pipe(Box::new(file)));
        }
        Ok(builder.try_init()?)
    }
}
