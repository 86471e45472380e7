//! From an engine's options to its place in a tournament, with the defaults filled in.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::engine_options::EngineOptions;
use super::launch::{Launch, OWN_REVERSI_ENGINE};
use super::protocol::Protocol;
use super::settings::{Entrant, Limits};
use crate::arena::units::Span;

const MAX_NAME_CHARS: usize = 100;
/// Gomocup engines hold back up to 100 ms a move for lag, and some need a game clock.
const DEFAULT_TURN_TIME: Span = Span::from_secs(1);
const DEFAULT_GAME_TIME: Span = Span::from_secs(60);
/// Some clock always runs, or a silent engine would hold up the tournament for ever.
const TURN_TIME_AT_FIXED_EFFORT: Span = Span::from_secs(60);

pub fn entrant(options: &EngineOptions) -> Result<(Entrant, Launch)> {
    let name = options.name.clone().context("every [[engine]] needs a name")?;
    let is_one_line = !name.trim().is_empty() && !name.contains(char::is_control);
    ensure!(
        is_one_line && name.chars().count() <= MAX_NAME_CHARS,
        "engine name {name:.120?} must be one line of 1 to {MAX_NAME_CHARS} characters"
    );
    named_entrant(&name, options).with_context(|| format!("engine {name:?}"))
}

fn named_entrant(name: &str, options: &EngineOptions) -> Result<(Entrant, Launch)> {
    let (dir, protocol) = (options.dir.as_deref(), options.protocol.unwrap_or_default());
    let launch = match &options.stored {
        Some(stored) => {
            let dir = stored.working_dir.as_deref().map(Path::new).or(dir);
            Launch::stored(&stored.program, &stored.arguments, dir)?
        }
        None => {
            let mut command = options.command.clone().context("it has no command")?;
            if command == OWN_REVERSI_ENGINE && protocol == Protocol::Nboard {
                command += " nboard";
            }
            Launch::new(&command, dir, &options.base)?
        }
    };
    ensure!(!options.info.iter().any(|line| line.contains(['\r', '\n'])), "an INFO value must be one line");
    let limits = limits(options, protocol)?;
    let is_told_something = limits.nodes.is_some() || limits.depth.is_some() || !options.info.is_empty();
    ensure!(
        !(protocol.is_botzone() && is_told_something),
        "a Botzone bot cannot be sent --nodes, --depth or --info: give them to the other engines with --set"
    );
    let entrant = Entrant {
        name: name.to_owned(),
        program: launch.program().display().to_string(),
        sha256: launch.program_hash()?,
        arguments: launch.arguments().to_vec(),
        files: launch.argument_hashes(),
        dir: dir.map(|dir| dir.display().to_string()),
        working_dir: Some(launch.dir().display().to_string()),
        protocol,
        limits,
        info: options.info.clone(),
        fresh: options.fresh.unwrap_or(true),
        ponder: options.ponder.unwrap_or(false),
    };
    Ok((entrant, launch))
}

/// A folder begun in version 1 keeps the defaults that its games were played with.
pub fn with_version_1_defaults(mut options: EngineOptions) -> EngineOptions {
    if options.game_time.is_none() && options.nodes.is_none() && options.depth.is_none() {
        options.turn_time.get_or_insert(Span::from_millis(100));
    }
    options.tolerance.get_or_insert(Span::from_secs(1));
    options.pause.get_or_insert_default();
    options.fresh.get_or_insert(false);
    options
}

fn limits(options: &EngineOptions, protocol: Protocol) -> Result<Limits> {
    let game_time = options.game_time.filter(|time| !time.0.is_zero());
    let (nodes, depth) = (options.nodes.filter(|&n| n > 0), options.depth.filter(|&n| n > 0));
    let increment = options.increment.unwrap_or_default();
    ensure!(increment.0.is_zero() || game_time.is_some(), "an increment needs a game time");
    let (turn_time, game_time) = match (options.turn_time, game_time) {
        (None, None) if nodes.is_some() || depth.is_some() => (Some(TURN_TIME_AT_FIXED_EFFORT), None),
        (None, None) if options.game_time.is_some() || protocol.is_botzone() => {
            (Some(DEFAULT_TURN_TIME), None)
        }
        // NBoard has no way to tell an engine of a limit for each move.
        (None, None) if protocol == Protocol::Nboard => (None, Some(DEFAULT_GAME_TIME)),
        (None, None) => (Some(DEFAULT_TURN_TIME), Some(DEFAULT_GAME_TIME)),
        given => given,
    };
    let default_warm_up = Span::from_secs(if options.tolerance.is_some() { 0 } else { 1 });
    Ok(Limits {
        turn_time,
        game_time,
        increment,
        tolerance: options.tolerance.unwrap_or_else(|| default_tolerance(turn_time, game_time)),
        warm_up: options.warm_up.unwrap_or(default_warm_up),
        start_time: options.start_time.unwrap_or(Span::from_secs(10)),
        pause: options.pause,
        nodes,
        depth,
        memory: options.memory.unwrap_or(Limits::GOMOCUP_MEMORY),
        threads: options.threads.filter(|&n| n > 0),
    })
}

/// Gomocup forgives 1 s at 5 s a move. Below 100 ms, a busy machine would decide games.
fn default_tolerance(turn_time: Option<Span>, game_time: Option<Span>) -> Span {
    let move_time = turn_time.map(|time| time.0).or(game_time.map(|time| time.0 / 10));
    Span((move_time.unwrap_or_default() / 5).clamp(Duration::from_millis(100), Duration::from_secs(1)))
}
