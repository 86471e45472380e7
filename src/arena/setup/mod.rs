//! From what the user wrote to a tournament that is known to be playable.

mod launch;
mod options;
mod settings;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
pub use launch::Launch;
pub use options::{EngineOptions, Options};
pub use settings::{Entrant, Format, Limits, Settings, Streak};

use super::openings;
use super::units::Span;
use crate::game::{Point, Rule, Size, format_moves};
use crate::record;

const MAX_ENGINES: usize = 100;
const MAX_GAMES: usize = 10_000_000;
const MAX_NAME_CHARS: usize = 100;
/// An engine's INFO lines must fit in a pipe, so that writing them never waits.
const MAX_INFO_BYTES: usize = 4000;

pub struct Tournament {
    pub settings: Settings,
    /// How to start each of `settings.engines` on this machine.
    pub launches: Vec<Launch>,
}

impl Tournament {
    pub fn new(options: Options) -> Result<Self> {
        let (engines, launches) = entrants(&options)?.into_iter().unzip();
        let (rule, size) = (options.rule.unwrap_or_default(), options.size.unwrap_or(Size::STANDARD));
        let games = game_count(&options)?;
        let openings = choose_openings(&options, rule, size, games / 2)?;
        let settings = Settings {
            version: Settings::VERSION,
            rule,
            size,
            format: if options.gauntlet { Format::Gauntlet } else { Format::RoundRobin },
            games,
            swap2: options.swap2,
            sprt: options.sprt,
            draw_after: options.draw_after.filter(|&stones| stones > 0),
            adjudicate_win: options.adjudicate_win,
            adjudicate_draw: options.adjudicate_draw,
            engines,
            openings: openings.iter().map(|moves| format_moves(moves)).collect(),
        };
        ensure!(settings.sprt.is_none() || settings.engines.len() == 2, "--sprt needs exactly two engines");
        Ok(Self { settings, launches })
    }
}

fn game_count(options: &Options) -> Result<usize> {
    let games = options.games.unwrap_or(if options.sprt.is_some() { 100_000 } else { 100 });
    ensure!((1..=MAX_GAMES).contains(&games), "--games must be from 1 to {MAX_GAMES}");
    if games % 2 == 1 {
        log::warn!("playing {} games, since each opening is played with both colours", games + 1);
    }
    Ok(games.next_multiple_of(2))
}

fn choose_openings(options: &Options, rule: Rule, size: Size, rounds: usize) -> Result<Vec<Vec<Point>>> {
    if options.swap2 {
        ensure!(options.openings.is_none(), "--swap2 takes no --openings: the engines make their own");
        return Ok(Vec::new());
    }
    let mut list = match &options.openings {
        Some(path) => read_openings(path, rule, size).with_context(|| path.display().to_string())?,
        None => openings::built_in(rule, size),
    };
    if let Some(seed) = options.seed {
        fastrand::Rng::with_seed(seed).shuffle(&mut list);
    }
    if options.openings.is_none() {
        list = openings::with_reflections(&list, size).take(rounds).collect();
    }
    if list.len() < rounds {
        let games = 2 * list.len();
        log::warn!(
            "the openings repeat after {games} games, and repeated games make the intervals too narrow"
        );
    }
    list.truncate(rounds);
    Ok(list)
}

fn read_openings(path: &Path, rule: Rule, size: Size) -> Result<Vec<Vec<Point>>> {
    Ok(record::parse_openings(&record::read_file(path)?, rule, size)?)
}

fn entrants(options: &Options) -> Result<Vec<(Entrant, Launch)>> {
    let engines = &options.engines;
    ensure!(engines.len() >= 2, "a tournament needs two engines or more; name none for self-play");
    ensure!(engines.len() <= MAX_ENGINES, "a tournament takes at most {MAX_ENGINES} engines");
    let mut entrants: Vec<(Entrant, Launch)> = Vec::new();
    for engine in engines {
        let name = engine.name.clone().context("every [[engine]] needs a name")?;
        if name.trim().is_empty() || name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control)
        {
            bail!("engine name {name:.120?} must be one line of 1 to {MAX_NAME_CHARS} characters");
        } else if entrants.iter().any(|(other, _)| other.name == name) {
            bail!("two engines are named {name:?}");
        }
        let engine = engine.clone().over(options.all.clone());
        entrants.push(entrant(&name, engine).with_context(|| format!("engine {name:?}"))?);
    }
    Ok(entrants)
}

fn entrant(name: &str, options: EngineOptions) -> Result<(Entrant, Launch)> {
    let command = options.command.as_deref().context("it has no command")?;
    let launch = Launch::new(command, options.dir.as_deref(), &options.base)?;
    ensure!(!options.info.iter().any(|line| line.contains(['\r', '\n'])), "an INFO value must be one line");
    ensure!(options.info.concat().len() <= MAX_INFO_BYTES, "its INFO lines exceed {MAX_INFO_BYTES} bytes");
    let entrant = Entrant {
        name: name.to_owned(),
        program: launch.program().display().to_string(),
        sha256: launch.program_hash()?,
        arguments: launch.arguments().to_vec(),
        files: launch.argument_hashes(),
        dir: options.dir.as_ref().map(|dir| dir.display().to_string()),
        limits: limits(&options)?,
        fresh: options.fresh.unwrap_or(false),
        info: options.info,
    };
    Ok((entrant, launch))
}

fn limits(options: &EngineOptions) -> Result<Limits> {
    let game_time = options.game_time.filter(|time| !time.0.is_zero());
    let (nodes, depth) = (options.nodes.filter(|&n| n > 0), options.depth.filter(|&n| n > 0));
    let increment = options.increment.unwrap_or_default();
    ensure!(increment.0.is_zero() || game_time.is_some(), "an increment needs a game time");
    // Some clock always runs, or a silent engine would hold up the tournament for ever.
    let default_turn = match (game_time, nodes, depth) {
        (Some(_), _, _) => None,
        (None, None, None) => Some(Limits::DEFAULT_TURN_TIME),
        (None, _, _) => Some(Span::from_secs(60)),
    };
    Ok(Limits {
        turn_time: options.turn_time.or(default_turn),
        game_time,
        increment,
        tolerance: options.tolerance.unwrap_or(Span::from_secs(1)),
        start_time: options.start_time.unwrap_or(Span::from_secs(10)),
        pause: options.pause.unwrap_or_default(),
        nodes,
        depth,
        memory: options.memory.unwrap_or(Limits::GOMOCUP_MEMORY),
        threads: options.threads.filter(|&n| n > 0),
    })
}
