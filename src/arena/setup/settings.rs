//! Everything that decides a tournament's games. A folder of results is tied to these.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::protocol::Protocol;
use super::shard::Shard;
use crate::arena::stats::Sprt;
use crate::arena::units::{Bytes, Span};
use crate::game::{Rule, Size};
use crate::round::{GameKind, OpeningRule, Streak, Terms};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub version: u32,
    #[serde(default)]
    pub game: GameKind,
    /// It means nothing in Reversi.
    pub rule: Rule,
    pub size: Size,
    pub format: Format,
    /// Games in each pairing, an even number.
    pub games: usize,
    pub opening_rule: Option<OpeningRule>,
    pub sprt: Option<Sprt>,
    pub draw_after: Option<usize>,
    pub adjudicate_win: Option<Streak>,
    pub adjudicate_draw: Option<Streak>,
    pub engines: Vec<Entrant>,
    /// In pos notation and in order of play; the list repeats if it is too short.
    pub openings: Vec<String>,
    /// How large the tournament was before each addition of engines. The games' numbers follow from it.
    pub earlier_stages: Vec<Stage>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    pub engines: usize,
    pub games: usize,
}

/// What resuming needs to know of the command, though no game depends on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The version that the folder was begun in, whose defaults it keeps.
    pub first_version: u32,
    pub openings_file: Option<String>,
    pub seed: Option<u64>,
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    RoundRobin,
    Gauntlet,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// For the record only: the hash identifies the program, wherever a machine keeps it.
    pub program: String,
    pub sha256: String,
    pub arguments: Vec<String>,
    /// The hashes of the arguments that are files, such as the program behind a wrapper.
    pub files: BTreeMap<String, String>,
    /// As it was typed.
    pub dir: Option<String>,
    /// Where it ran, for resuming from another folder.
    pub working_dir: Option<String>,
    #[serde(default)]
    pub protocol: Protocol,
    pub limits: Limits,
    pub info: Vec<String>,
    pub fresh: bool,
    pub ponder: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub turn_time: Option<Span>,
    pub game_time: Option<Span>,
    pub increment: Span,
    pub tolerance: Span,
    /// Further tolerance for a process's first move.
    pub warm_up: Span,
    pub start_time: Span,
    /// None leaves it to what the engine says it is.
    pub pause: Option<Span>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// Zero for no limit.
    pub memory: Bytes,
    pub threads: Option<usize>,
}

impl Limits {
    pub(super) const GOMOCUP_MEMORY: Bytes = Bytes(350 << 20);
}

impl Settings {
    pub const VERSION: u32 = 2;

    /// The terms that all its games share.
    pub fn terms(&self) -> Terms {
        match self.game {
            GameKind::Gomoku => Terms {
                opening_rule: self.opening_rule.unwrap_or_default(),
                stone_limit: self.draw_after,
                ..Terms::new(self.rule, self.size)
            },
            GameKind::Reversi => Terms { passes: true, ..Terms::reversi() },
        }
    }

    /// Such as `renju 15x15`.
    pub fn game_name(&self) -> String {
        match self.game {
            GameKind::Gomoku => format!("{} {}", self.rule, self.size),
            GameKind::Reversi => "reversi".to_owned(),
        }
    }

    /// Checks that the two are of one game on one board.
    pub fn check_same_game(&self, earlier: &Self) -> Result<(), String> {
        same("game", &json!(earlier.game), &json!(self.game))?;
        same("rule", &json!(earlier.rule), &json!(self.rule))?;
        same("size", &json!(earlier.size), &json!(self.size))?;
        same("opening-rule", &json!(earlier.opening_rule), &json!(self.opening_rule))?;
        same("draw-after", &json!(earlier.draw_after), &json!(self.draw_after))
    }

    pub fn stage(&self) -> Stage {
        Stage { engines: self.engines.len(), games: self.games }
    }

    pub fn engine(&self, name: &str) -> Option<&Entrant> {
        self.engines.iter().find(|engine| engine.name == name)
    }

    /// The opening that every pairing plays in a round, unless the engines make their own.
    pub fn opening_of(&self, round: usize) -> Option<&str> {
        Some(&self.openings[round.checked_rem(self.openings.len())?])
    }

    /// A short name that other settings are unlikely to share.
    pub fn digest(&self) -> String {
        let mut portable = Self { origin: Origin::default(), ..self.clone() };
        for engine in &mut portable.engines {
            (engine.program, engine.working_dir) = (String::new(), None);
        }
        format!("{:x}", Sha256::digest(json!(portable).to_string()))[..8].to_owned()
    }

    /// These settings as the continuation of `earlier`, whose games keep their numbers; or else why
    /// those games cannot be counted with the new ones.
    pub fn continuing(&self, earlier: &Self) -> Result<Self, String> {
        self.check_same_game(earlier)?;
        same("format", &json!(earlier.format), &json!(self.format))?;
        same("sprt", &json!(earlier.sprt), &json!(self.sprt))?;
        same("adjudicate-win", &json!(earlier.adjudicate_win), &json!(self.adjudicate_win))?;
        same("adjudicate-draw", &json!(earlier.adjudicate_draw), &json!(self.adjudicate_draw))?;
        if self.games < earlier.games {
            return Err(format!("games was {} and is now {}, which is fewer", earlier.games, self.games));
        }
        if self.format == Format::Gauntlet {
            same(
                "the gauntlet's first engine",
                &json!(earlier.engines[0].name),
                &json!(self.engines[0].name),
            )?;
        }
        let mut engines = Vec::new();
        for then in &earlier.engines {
            let now = self.engine(&then.name).ok_or_else(|| format!("engine {:?} is missing", then.name))?;
            now.check_same_as(then)?;
            engines.push(Entrant { files: then.files.clone(), ..now.clone() });
        }
        engines.extend(self.engines.iter().filter(|now| earlier.engine(&now.name).is_none()).cloned());
        if (0..earlier.games / 2).any(|round| self.opening_of(round) != earlier.opening_of(round)) {
            let hint =
                "to go on with those, give --openings a list that starts as its openings-used.txt does";
            return Err(format!("the openings were different ({hint}, without --seed)"));
        }
        let mut earlier_stages = earlier.earlier_stages.clone();
        if engines.len() > earlier.engines.len() {
            earlier_stages.push(earlier.stage());
        }
        let origin = Origin { first_version: earlier.origin.first_version, ..self.origin.clone() };
        Ok(Self { engines, earlier_stages, origin, ..self.clone() })
    }
}

impl Entrant {
    /// Whether it was asked to think on its opponent's time, in any of the usual ways.
    pub fn may_ponder(&self) -> bool {
        let asks = |line: &String| line.to_lowercase().split_whitespace().eq(["pondering", "1"]);
        self.ponder || self.info.iter().any(asks) || self.arguments.iter().any(|word| word == "--ponder")
    }

    /// Checks that the two are one program with one set of options.
    pub fn check_same_as(&self, earlier: &Self) -> Result<(), String> {
        let rest = |entrant: &Self| {
            json!(Self {
                program: String::new(),
                working_dir: None,
                files: BTreeMap::new(),
                ..entrant.clone()
            })
        };
        self.check_same_files(earlier)?;
        same("", &rest(earlier), &rest(self)).map_err(|change| format!("engine {:?}: {change}", self.name))
    }

    pub fn check_same_files(&self, earlier: &Self) -> Result<(), String> {
        if self.sha256 != earlier.sha256 {
            return Err(format!("engine {:?}: the program {} has changed", self.name, self.program));
        }
        for (file, hash) in &self.files {
            // A file that only one run saw is something the engine writes.
            if earlier.files.get(file).is_some_and(|earlier_hash| earlier_hash != hash) {
                return Err(format!("engine {:?}: the file {file} has changed", self.name));
            }
        }
        Ok(())
    }
}

/// Names the first field in which two values differ.
pub fn same(name: &str, earlier: &Value, now: &Value) -> Result<(), String> {
    let show = |value: &Value| if value.is_null() { "not set".into() } else { value.to_string() };
    match (earlier, now) {
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().try_for_each(|(key, value)| same(&key.replace('_', "-"), value, &now[key]))
        }
        _ if earlier == now => Ok(()),
        _ => Err(format!("{name} was {} and is now {}", show(earlier), show(now))),
    }
}
