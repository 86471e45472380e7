//! Everything that decides a tournament's games. A folder of results is tied to these.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::arena::stats::Sprt;
use crate::arena::units::{Bytes, Span};
use crate::game::{Rule, Size};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub version: u32,
    pub rule: Rule,
    pub size: Size,
    pub format: Format,
    /// Games in each pairing, an even number.
    pub games: usize,
    pub swap2: bool,
    pub sprt: Option<Sprt>,
    pub draw_after: Option<usize>,
    pub adjudicate_win: Option<Streak>,
    pub adjudicate_draw: Option<Streak>,
    pub engines: Vec<Entrant>,
    /// In pos notation and in order of play; the list repeats if it is too short.
    pub openings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    RoundRobin,
    Gauntlet,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// For the record only: the hash identifies the program, wherever a machine keeps it.
    pub program: String,
    pub sha256: String,
    pub arguments: Vec<String>,
    /// The hashes of the arguments that are files, such as the program behind a wrapper.
    pub files: BTreeMap<String, String>,
    pub dir: Option<String>,
    pub limits: Limits,
    pub info: Vec<String>,
    pub fresh: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub turn_time: Option<Span>,
    pub game_time: Option<Span>,
    pub increment: Span,
    pub tolerance: Span,
    pub start_time: Span,
    #[serde(default)]
    pub pause: Span,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// Zero for no limit.
    pub memory: Bytes,
    pub threads: Option<usize>,
}

impl Limits {
    pub(super) const DEFAULT_TURN_TIME: Span = Span(Duration::from_millis(100));
    pub(super) const GOMOCUP_MEMORY: Bytes = Bytes(350 << 20);
}

/// A score that both engines must report for some moves in a row.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Streak {
    pub score: u16,
    pub moves: u16,
}

impl FromStr for Streak {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (score, moves) = text.split_once(',')?;
            Some(Self { score: score.trim().parse().ok()?, moves: moves.trim().parse().ok()? })
        };
        read().filter(|streak| streak.moves > 0).ok_or("write SCORE,MOVES, such as 800,3")
    }
}

impl Settings {
    pub const VERSION: u32 = 1;

    /// A short name that other settings are unlikely to share.
    pub fn digest(&self) -> String {
        let mut portable = self.clone();
        portable.engines.iter_mut().for_each(|engine| engine.program.clear());
        format!("{:x}", Sha256::digest(json!(portable).to_string()))[..8].to_owned()
    }

    /// Why games played under `earlier` cannot be counted with games played under these settings.
    pub fn conflict_with(&self, earlier: &Self) -> Option<String> {
        let names = |settings: &Self| json!(settings.engines.iter().map(|e| &e.name).collect::<Vec<_>>());
        let outline = |settings: &Self| json!(Self { engines: vec![], openings: vec![], ..settings.clone() });
        let engine_conflict = |(now, then): (&Entrant, &Entrant)| {
            now.conflict_with(then).map(|conflict| format!("engine {:?}: {conflict}", now.name))
        };
        let opening_conflict = || {
            let hint = "to go on with those, give its openings-used.txt to --openings, without --seed";
            (self.openings != earlier.openings).then(|| format!("the openings were different ({hint})"))
        };
        difference("the engine list", &names(earlier), &names(self))
            .or_else(|| difference("", &outline(earlier), &outline(self)))
            .or_else(|| self.engines.iter().zip(&earlier.engines).find_map(engine_conflict))
            .or_else(opening_conflict)
    }
}

impl Entrant {
    fn conflict_with(&self, earlier: &Self) -> Option<String> {
        if self.sha256 != earlier.sha256 {
            return Some(format!("the program {} has changed", self.program));
        }
        // A file that only one run saw is something the engine writes.
        let changed =
            |(file, hash): &(&String, &String)| earlier.files.get(*file).is_some_and(|h| h != *hash);
        if let Some((file, _)) = self.files.iter().find(changed) {
            return Some(format!("the file {file} has changed"));
        }
        let rest = |e: &Self| json!(Self { program: String::new(), files: BTreeMap::new(), ..e.clone() });
        difference("", &rest(earlier), &rest(self))
    }
}

fn difference(name: &str, earlier: &Value, now: &Value) -> Option<String> {
    match (earlier, now) {
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().find_map(|(key, value)| difference(&key.replace('_', "-"), value, &now[key]))
        }
        _ => (earlier != now).then(|| {
            let show = |value: &Value| if value.is_null() { "not set".into() } else { value.to_string() };
            format!("{name} was {} and is now {}", show(earlier), show(now))
        }),
    }
}
