//! The options of a tournament, which the command line and the TOML file spell alike.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Parser};
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use super::engine_options::EngineOptions;
use super::entries::engines_in;
use super::launch::{OWN_ENGINE, OWN_REVERSI_ENGINE};
use super::settings::{Format, Settings};
use crate::arena::stats::Sprt;
use crate::arena::units::as_typed;
use crate::game::{Rule, Size};
use crate::record::{self, Encoding};
use crate::round::{GameKind, OpeningRule, Streak};

const FILE_VERSION: u32 = 1;
/// Parsing TOML takes about a hundred times its size in memory.
const MAX_FILE_BYTES: usize = 256 << 10;

#[derive(Args, Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
    #[arg(skip)]
    version: Option<u32>,
    /// An engine, with any arguments or wrapper; repeat for each [default: Fivefold against itself]
    #[arg(long = "engine", value_name = "NAME=COMMAND", value_parser = EngineOptions::from_flag)]
    #[serde(rename = "engine")]
    pub engines: Vec<EngineOptions>,
    /// Play a gauntlet against every engine in a folder, zipped or not [default host: Fivefold]
    #[arg(long, value_name = "FOLDER")]
    pub against: Option<PathBuf>,
    /// gomoku, which includes renju, or reversi [default: gomoku]
    #[arg(long, value_parser = game_named)]
    pub game: Option<GameKind>,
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
    /// The encoding of the TOML file and the openings, such as gbk [default: UTF-8, or by a byte order mark]
    #[arg(long, value_name = "NAME")]
    #[serde(skip)]
    pub encoding: Option<Encoding>,
    /// Shuffle the openings with this seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Let the engines make the openings, each opening in turn: swap, swap2, pro or long-pro; for
    /// renju, rif, yamaguchi, soosorv-8 or taraguchi-10
    #[arg(long, value_name = "NAME")]
    #[serde(deserialize_with = "as_typed")]
    pub opening_rule: Option<OpeningRule>,
    /// Short for --opening-rule swap2
    #[arg(long, conflicts_with = "opening_rule")]
    pub swap2: bool,
    /// Stop once the first engine's lead is shown to be ELO0 or ELO1 [error rates: 0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    #[serde(deserialize_with = "as_typed")]
    pub sprt: Option<Sprt>,
    /// Draw a game once this many stones are down; 0 for never [default: 200 in renju on 15x15]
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
    /// Whether the openings are those of the folder, so that their file is needed only for more games.
    #[arg(skip)]
    #[serde(skip)]
    pub keeps_openings: bool,
}

fn game_named(name: &str) -> Result<GameKind, value::Error> {
    GameKind::deserialize(StrDeserializer::new(name))
}

impl Options {
    /// Reads a TOML file, whose paths are relative to its folder.
    pub fn load(path: &Path, encoding: Option<Encoding>) -> Result<Self> {
        let bytes = record::read_file(path)?;
        ensure!(bytes.len() <= MAX_FILE_BYTES, "it is larger than {} KiB", MAX_FILE_BYTES >> 10);
        let decoded = record::decode(&bytes, encoding);
        ensure!(!decoded.is_damaged, "it is not in the expected encoding: name its own with --encoding");
        let mut options: Self = toml::from_str(&decoded.text).map_err(|error| {
            let before = &decoded.text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            anyhow!("line {}: {:.600}", before.split(|&byte| byte == b'\n').count(), error.message())
        })?;
        ensure!(options != Self::default(), "it holds no option");
        let version = options.version.unwrap_or(FILE_VERSION);
        ensure!(version == FILE_VERSION, "this program reads version {FILE_VERSION}, not {version}");
        ensure!(options.all.name.is_none(), "a name belongs in [[engine]], not in [all]");
        let folder = path.parent().unwrap_or(Path::new(""));
        options.openings = options.openings.map(|file| folder.join(file));
        options.against = options.against.map(|engines| folder.join(engines));
        for engine in options.engines.iter_mut().chain([&mut options.all]) {
            engine.dir = engine.dir.take().map(|dir| folder.join(dir));
            engine.base = folder.to_owned();
        }
        Ok(options)
    }

    /// Whether these options make sense only as an addition to a stored set-up: they give nothing but
    /// a number of games, or they name a single engine.
    pub fn builds_on_a_folder(&self) -> bool {
        let names_one_engine = self.engines.len() == 1 && self.against.is_none();
        names_one_engine || *self == Self { games: self.games, ..Self::default() }
    }

    /// These options, with a folder's set-up supplying the rest. A new engine gets the first one's limits.
    pub fn over_stored(self, settings: &Settings) -> Self {
        let is_named = |name: &String| self.engines.iter().any(|engine| engine.name.as_ref() == Some(name));
        let kept = settings.engines.iter().filter(|entrant| !is_named(&entrant.name));
        let mut engines: Vec<_> = kept.map(EngineOptions::stored).collect();
        let limits = EngineOptions::with_limits(&settings.engines[0].limits);
        engines.extend(self.engines.iter().map(|engine| engine.clone().over(limits.clone())));
        let is_gomoku = settings.game == GameKind::Gomoku;
        let stored = Self {
            engines,
            game: Some(settings.game),
            rule: is_gomoku.then_some(settings.rule),
            size: is_gomoku.then_some(settings.size),
            games: Some(settings.games),
            gauntlet: settings.format == Format::Gauntlet,
            openings: settings.origin.openings_file.as_ref().map(PathBuf::from),
            seed: settings.origin.seed,
            opening_rule: settings.opening_rule,
            sprt: settings.sprt,
            draw_after: is_gomoku.then_some(settings.draw_after.unwrap_or(0)),
            adjudicate_win: settings.adjudicate_win,
            adjudicate_draw: settings.adjudicate_draw,
            keeps_openings: self.openings.is_none() && self.seed.is_none(),
            ..Self::default()
        };
        Self { engines: Vec::new(), ..self }.over(stored)
    }

    /// These options, with `file` supplying the rest. Each engine then holds all of its own.
    pub fn over(self, file: Self) -> Self {
        // What the command line says of all engines also overrides what the file says of one.
        let overridden = |engine: EngineOptions| self.all.clone().over(engine.over(file.all.clone()));
        let mut engines: Vec<_> = file.engines.into_iter().map(overridden).collect();
        let all = self.all.over(file.all);
        engines.extend(self.engines.into_iter().map(|engine| engine.over(all.clone())));
        let own_opening_rule = self.opening_rule.or(self.swap2.then_some(OpeningRule::Swap2));
        Self {
            version: file.version,
            engines,
            against: self.against.or(file.against),
            encoding: self.encoding,
            keeps_openings: file.keeps_openings,
            game: self.game.or(file.game),
            rule: self.rule.or(file.rule),
            size: self.size.or(file.size),
            games: self.games.or(file.games),
            gauntlet: self.gauntlet || file.gauntlet,
            openings: self.openings.or(file.openings),
            seed: self.seed.or(file.seed),
            opening_rule: own_opening_rule.or(file.opening_rule).or(file.swap2.then_some(OpeningRule::Swap2)),
            swap2: false,
            sprt: self.sprt.or(file.sprt),
            draw_after: self.draw_after.or(file.draw_after),
            adjudicate_win: self.adjudicate_win.or(file.adjudicate_win),
            adjudicate_draw: self.adjudicate_draw.or(file.adjudicate_draw),
            all,
        }
    }

    pub fn check_suits_game(&self) -> Result<()> {
        let gomoku_options = [
            ("against", self.against.is_some()),
            ("rule", self.rule.is_some()),
            ("size", self.size.is_some()),
            ("opening-rule", self.opening_rule.is_some()),
            ("draw-after", self.draw_after.is_some()),
            ("adjudicate-win", self.adjudicate_win.is_some()),
            ("adjudicate-draw", self.adjudicate_draw.is_some()),
        ];
        for (name, is_given) in gomoku_options {
            ensure!(!is_given || self.game != Some(GameKind::Reversi), "--{name} is not for Reversi");
        }
        Ok(())
    }

    /// Adds the engines that were not named one by one: a folder's, and Fivefold where one is lacking.
    pub fn complete_engines(&mut self, unpack_into: &Path) -> Result<()> {
        let own_command = if self.game == Some(GameKind::Reversi) { OWN_REVERSI_ENGINE } else { OWN_ENGINE };
        let own = |name| EngineOptions::named(name, own_command);
        let mut added = Vec::new();
        if let Some(folder) = &self.against {
            let (rule, size) = (self.rule.unwrap_or_default(), self.size.unwrap_or(Size::STANDARD));
            added.extend(self.engines.is_empty().then(|| own("Fivefold")));
            added.extend(engines_in(folder, rule, size, unpack_into)?);
            self.gauntlet = true;
        } else if self.engines.is_empty() {
            added = vec![own("fivefold-1"), own("fivefold-2")];
        }
        self.engines.extend(added.into_iter().map(|engine| engine.over(self.all.clone())));
        Ok(())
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
