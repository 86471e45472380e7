//! The options of one engine, or of all.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Deserialize;

use super::protocol::Protocol;
use super::settings::{Entrant, Limits};
use crate::arena::units::{Bytes, Span, as_typed};

#[derive(Args, Clone, Debug, Default, PartialEq, Deserialize)]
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
    /// The engine as a folder recorded it, in place of a command.
    #[arg(skip)]
    #[serde(skip)]
    pub stored: Option<Box<Entrant>>,
    /// What the engine speaks [default: piskvork; nboard in Reversi]
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// One of Gomocup's time controls
    #[arg(long)]
    preset: Option<Preset>,
    /// Time for each move [default: 1s; 60s with --nodes or --depth; none with --game-time or NBoard]
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub turn_time: Option<Span>,
    /// Time for the whole game [default: 60s if no other limit is given]
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub game_time: Option<Span>,
    /// Time added to the game clock after each move
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub increment: Option<Span>,
    /// How far past either limit a move may come [default: a fifth of a move's time, from 100ms to 1s]
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub tolerance: Option<Span>,
    /// Further tolerance for a process's first move [default: 1s; none with --tolerance]
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub warm_up: Option<Span>,
    /// Time to answer START, which is not charged to the game [default: 10s]
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "as_typed")]
    pub start_time: Option<Span>,
    /// Rest after each move, off the clock, as some engines drop commands sent too soon [default: 20ms; none for Fivefold]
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
    /// Launch a new process for every game; with false, send RESTART, or let a Botzone bot keep running [default: true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub fresh: Option<bool>,
    /// Ask the engine to think on its opponent's time, and do not suspend it then
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub ponder: Option<bool>,
}

impl EngineOptions {
    pub fn named(name: &str, command: &str) -> Self {
        Self { name: Some(name.to_owned()), command: Some(command.to_owned()), ..Self::default() }
    }

    pub(super) fn stored(entrant: &Entrant) -> Self {
        Self {
            name: Some(entrant.name.clone()),
            stored: Some(Box::new(entrant.clone())),
            protocol: Some(entrant.protocol),
            info: entrant.info.clone(),
            dir: entrant.dir.as_ref().map(PathBuf::from),
            fresh: Some(entrant.fresh),
            ponder: Some(entrant.ponder),
            ..Self::with_limits(&entrant.limits)
        }
    }

    pub(super) fn with_limits(limits: &Limits) -> Self {
        Self {
            turn_time: limits.turn_time,
            game_time: limits.game_time,
            increment: Some(limits.increment),
            tolerance: Some(limits.tolerance),
            warm_up: Some(limits.warm_up),
            start_time: Some(limits.start_time),
            pause: limits.pause,
            nodes: limits.nodes,
            depth: limits.depth,
            memory: Some(limits.memory),
            threads: limits.threads,
            ..Self::default()
        }
    }

    pub(super) fn from_flag(text: &str) -> Result<Self, &'static str> {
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
            stored: own.stored.or(general.stored),
            protocol: own.protocol.or(general.protocol),
            preset: None,
            turn_time: own.turn_time.or(general.turn_time),
            game_time: own.game_time.or(general.game_time),
            increment: own.increment.or(general.increment),
            tolerance: own.tolerance.or(general.tolerance),
            warm_up: own.warm_up.or(general.warm_up),
            start_time: own.start_time.or(general.start_time),
            pause: own.pause.or(general.pause),
            nodes: own.nodes.or(general.nodes),
            depth: own.depth.or(general.depth),
            memory: own.memory.or(general.memory),
            threads: own.threads.or(general.threads),
            info: [general.info, own.info].concat(),
            dir: own.dir.or(general.dir),
            fresh: own.fresh.or(general.fresh),
            ponder: own.ponder.or(general.ponder),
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

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Preset {
    /// 5 s a move, 120 s a game
    Fast,
    /// 30 s a move, 180 s a game
    League,
    /// 300 s a move, 1000 s a game
    Final,
}
