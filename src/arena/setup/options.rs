//! The options of a tournament, which the command line and the TOML file spell alike.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Parser, ValueEnum};
use serde::Deserialize;

use super::launch::OWN_ENGINE;
use super::{Limits, Streak};
use crate::arena::stats::Sprt;
use crate::arena::units::{Bytes, Span, as_typed};
use crate::game::{Rule, Size};
use crate::record;

const FILE_VERSION: u32 = 1;

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
    #[arg(skip)]
    version: Option<u32>,
    /// An engine, with any arguments or wrapper; repeat for each [default: Fivefold against itself]
    #[arg(long = "engine", value_name = "NAME=COMMAND", value_parser = EngineOptions::from_flag)]
    #[serde(rename = "engine")]
    pub engines: Vec<EngineOptions>,
    /// freestyle, standard, renju, caro or caro-overline [default: freestyle]
    #[arg(long)]
    #[serde(deserialize_with = "as_typed")]
    pub rule: Option<Rule>,
    /// The board, such as 15 or 15x20 [default: 15]
    #[arg(long)]
    #[serde(deserialize_with = "as_typed")]
    pub size: Option<Size>,
    /// Games between each two engines [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N")]
    pub games: Option<usize>,
    /// Play the first engine against each of the others, not all against all
    #[arg(long)]
    pub gauntlet: bool,
    /// Openings in pos or offset notation, one a line [default: a built-in balanced set]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// Shuffle the openings with this seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Let the engines make the openings by Swap2, each proposing in turn
    #[arg(long)]
    pub swap2: bool,
    /// Stop once the first engine's lead is shown to be ELO0 or ELO1 [error rates: 0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    #[serde(deserialize_with = "as_typed")]
    pub sprt: Option<Sprt>,
    /// Draw a game once this many stones are down (Gomocup's renju: 200)
    #[arg(long, value_name = "STONES")]
    pub draw_after: Option<usize>,
    /// End a game once both engines have seen the same side lead by SCORE for MOVES moves each
    #[arg(long, value_name = "SCORE,MOVES")]
    #[serde(deserialize_with = "as_typed")]
    pub adjudicate_win: Option<Streak>,
    /// Draw a game once both engines have scored it within SCORE for MOVES moves each
    #[arg(long, value_name = "SCORE,MOVES")]
    #[serde(deserialize_with = "as_typed")]
    pub adjudicate_draw: Option<Streak>,
    #[command(flatten, next_help_heading = "For all engines, or for one with --set")]
    pub all: EngineOptions,
}

impl Options {
    /// Reads a TOML file, whose paths are relative to its folder.
    pub fn load(path: &Path) -> Result<Self> {
        let mut options: Self = toml::from_str(&record::decode_text(&record::read_file(path)?))?;
        let version = options.version.unwrap_or(FILE_VERSION);
        ensure!(version == FILE_VERSION, "this program reads version {FILE_VERSION}, not {version}");
        ensure!(options.all.name.is_none(), "a name belongs in [[engine]], not in [all]");
        let folder = path.parent().unwrap_or(Path::new(""));
        options.openings = options.openings.map(|file| folder.join(file));
        for engine in options.engines.iter_mut().chain([&mut options.all]) {
            engine.dir = engine.dir.take().map(|dir| folder.join(dir));
            engine.base = folder.to_owned();
        }
        Ok(options)
    }

    /// These options, with `file` supplying the rest. Without engines, that is self-play.
    pub fn over(self, file: Self) -> Self {
        let mut engines = [file.engines, self.engines].concat();
        if engines.is_empty() {
            engines = ["fivefold-1", "fivefold-2"].map(|name| EngineOptions::named(name, OWN_ENGINE)).into();
        }
        Self {
            version: file.version,
            engines,
            rule: self.rule.or(file.rule),
            size: self.size.or(file.size),
            games: self.games.or(file.games),
            gauntlet: self.gauntlet || file.gauntlet,
            openings: self.openings.or(file.openings),
            seed: self.seed.or(file.seed),
            swap2: self.swap2 || file.swap2,
            sprt: self.sprt.or(file.sprt),
            draw_after: self.draw_after.or(file.draw_after),
            adjudicate_win: self.adjudicate_win.or(file.adjudicate_win),
            adjudicate_draw: self.adjudicate_draw.or(file.adjudicate_draw),
            all: self.all.over(file.all),
        }
    }

    /// Applies `NAME.OPTION=VALUE` to one engine.
    pub fn set(&mut self, assignment: &str) -> Result<()> {
        #[derive(Parser)]
        #[command(no_binary_name = true)]
        struct OneOption {
            #[command(flatten)]
            option: EngineOptions,
        }

        let addressed = self.engines.iter_mut().filter_map(|engine| {
            let option = assignment.strip_prefix(engine.name.as_deref()?)?.strip_prefix('.')?;
            Some((engine, option))
        });
        // Names may hold dots, so the longest one that fits is meant.
        let found = addressed.min_by_key(|(_, option)| option.len());
        let (engine, option) = found.context("write NAME.OPTION=VALUE, with the name of an engine")?;
        let parsed = OneOption::try_parse_from([format!("--{option}")]).map_err(|error| {
            anyhow!("{}", error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
        })?;
        *engine = parsed.option.over(engine.clone());
        Ok(())
    }
}

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct EngineOptions {
    #[arg(skip)]
    pub name: Option<String>,
    #[arg(skip)]
    pub command: Option<String>,
    /// The folder that `command` is relative to.
    #[arg(skip)]
    #[serde(skip)]
    pub base: PathBuf,
    /// One of Gomocup's time controls
    #[arg(long)]
    preset: Option<Preset>,
    /// Time for each move [default: 100ms; 60s with --nodes or --depth; none with --game-time]
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub turn_time: Option<Span>,
    /// Time for the whole game
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub game_time: Option<Span>,
    /// Time added to the game clock after each move
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub increment: Option<Span>,
    /// How far past either limit a move may come [default: 1s]
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub tolerance: Option<Span>,
    /// Time to answer START, which is not charged to the game [default: 10s]
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub start_time: Option<Span>,
    /// Rest after each move, off the clock, for an engine that drops commands sent too soon
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub pause: Option<Span>,
    /// Nodes for each move
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    /// Depth for each move
    #[arg(long, value_name = "N")]
    pub depth: Option<u32>,
    /// Memory allowance; 0 for no limit [default: 350MB]
    #[arg(long, value_name = "AMOUNT")]
    #[serde(deserialize_with = "as_typed")]
    pub memory: Option<Bytes>,
    /// Search threads
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// An extra INFO line; may be repeated
    #[arg(long, value_name = "'KEY VALUE'")]
    pub info: Vec<String>,
    /// Working folder [default: the program's, or this one if the command has arguments]
    #[arg(long, value_name = "DIR")]
    pub dir: Option<PathBuf>,
    /// Launch a new process for every game
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub fresh: Option<bool>,
}

impl EngineOptions {
    fn named(name: &str, command: &str) -> Self {
        Self { name: Some(name.to_owned()), command: Some(command.to_owned()), ..Self::default() }
    }

    fn from_flag(text: &str) -> Result<Self, &'static str> {
        let (name, command) = text.split_once('=').ok_or("write NAME=COMMAND")?;
        Ok(Self::named(name.trim(), command))
    }

    /// These options, with `general` supplying the rest.
    pub(super) fn over(self, general: Self) -> Self {
        let (own, general) = (self.with_preset_spelled_out(), general.with_preset_spelled_out());
        Self {
            name: own.name.or(general.name),
            base: if own.command.is_some() { own.base } else { general.base },
            command: own.command.or(general.command),
            preset: None,
            turn_time: own.turn_time.or(general.turn_time),
            game_time: own.game_time.or(general.game_time),
            increment: own.increment.or(general.increment),
            tolerance: own.tolerance.or(general.tolerance),
            start_time: own.start_time.or(general.start_time),
            pause: own.pause.or(general.pause),
            nodes: own.nodes.or(general.nodes),
            depth: own.depth.or(general.depth),
            memory: own.memory.or(general.memory),
            threads: own.threads.or(general.threads),
            info: [general.info, own.info].concat(),
            dir: own.dir.or(general.dir),
            fresh: own.fresh.or(general.fresh),
        }
    }

    fn with_preset_spelled_out(mut self) -> Self {
        let (turn, game) = match self.preset {
            None => return self,
            Some(Preset::Fast) => (5, 120),
            Some(Preset::League) => (30, 180),
            Some(Preset::Final) => (300, 1000),
        };
        self.turn_time.get_or_insert(Span::from_secs(turn));
        self.game_time.get_or_insert(Span::from_secs(game));
        self.memory.get_or_insert(Limits::GOMOCUP_MEMORY);
        self
    }
}

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Preset {
    /// 5 s a move, 120 s a game
    Fast,
    /// 30 s a move, 180 s a game
    League,
    /// 300 s a move, 1000 s a game
    Final,
}
