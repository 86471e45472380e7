//! What the command line and INFO lines have set. All of it outlives START.

use std::collections::BTreeSet;
use std::time::Duration;

use super::clock::{Allowance, Clock, DEFAULT_MOVE_TIME};
use crate::game::{Point, Position, Rule, RuleError, Size};
use crate::protocol::{Detail, Dialect, Setting};
use crate::search::{Config, Limits};

const CONTINUOUS_BIT: i64 = 2;
/// Renju with the exactly-five bit, which renju implies.
const EXACT_RENJU: i64 = 5;
const YIXIN_RENJU: i64 = 2;
/// Gomocup draws renju when this few points are left.
const POINTS_LEFT_AT_DRAW: usize = 25;
/// What the process needs besides the hash table, and each thread besides that.
const BASE_BYTES: u64 = 20 << 20;
const THREAD_BYTES: u64 = 2 << 20;
const MIN_HASH_BYTES: u64 = 64 << 10;
const SMALLEST_DEFAULT_HASH_BYTES: u64 = 4 << 20;
/// Unless its size is chosen, the table has about this much for each second that a thread may think.
const HASH_BYTES_PER_SECOND: f64 = 32e6;
const MAX_COMPLAINTS: usize = 8;

pub struct Settings {
    pub clock: Clock,
    /// As asked for; [`Self::config`] fits it to the memory limit.
    base: Config,
    chosen_hash_bytes: Option<u64>,
    max_memory: Option<u64>,
    rule_bits: i64,
    max_depth: Option<u64>,
    max_nodes: Option<u64>,
    is_opponent_human: bool,
    pub dialect: Dialect,
    pub detail: Detail,
    /// Points that `yxblock` has barred us from playing.
    pub blocked: BTreeSet<Point>,
    /// INFO has no reply, so these wait for the next move request.
    pub complaints: Vec<String>,
}

impl Settings {
    pub fn new(base: Config, chosen_hash_bytes: Option<u64>) -> Self {
        Self {
            clock: Clock::default(),
            base,
            chosen_hash_bytes,
            max_memory: None,
            rule_bits: 0,
            max_depth: None,
            max_nodes: None,
            is_opponent_human: false,
            dialect: Dialect::default(),
            detail: Detail::default(),
            blocked: BTreeSet::new(),
            complaints: Vec::new(),
        }
    }

    pub fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::TurnTime(time) => self.clock.turn_time = Some(time),
            Setting::MatchTime(time) => self.clock.set_match_time(time),
            Setting::TimeLeft(time) => self.clock.set_left(time),
            Setting::Increment(time) => self.clock.increment = time,
            Setting::MaxMemory(bytes) => self.max_memory = bytes,
            Setting::HashBytes(bytes) => self.chosen_hash_bytes = Some(bytes),
            Setting::OpponentIsHuman(is_human) => self.is_opponent_human = is_human,
            Setting::Rule(bits) => self.rule_bits = bits,
            Setting::Threads(count) => {
                self.base.threads = count.clamp(1, Config::MAX_THREADS as u64) as usize
            }
            Setting::MaxDepth(depth) => self.max_depth = depth,
            Setting::MaxNodes(nodes) => self.max_nodes = nodes,
            Setting::Detail(detail) => self.detail = detail,
            Setting::Tunable(name, value) if cfg!(feature = "tuning") => {
                self.base.params.set(&name, value).unwrap_or_else(|error| self.complain(error.to_string()));
            }
            Setting::Tunable(..) => {
                self.complain("ignored INFO tune_*: this is not a tuning build".to_owned())
            }
            Setting::Invalid(complaint) => self.complain(complaint),
            Setting::Ignored => {}
        }
    }

    fn complain(&mut self, complaint: String) {
        if self.complaints.len() < MAX_COMPLAINTS && !self.complaints.contains(&complaint) {
            self.complaints.push(complaint);
        }
    }

    pub fn rule(&self) -> Result<Rule, RuleError> {
        match self.rule_bits & !CONTINUOUS_BIT {
            _ if self.dialect == Dialect::Yixin && self.rule_bits == YIXIN_RENJU => Ok(Rule::Renju),
            EXACT_RENJU => Ok(Rule::Renju),
            bits => Rule::from_number(bits).or_else(|_| Rule::from_number(self.rule_bits)),
        }
    }

    /// Whether a person is playing or studying, rather than a tournament running.
    pub fn is_watched(&self) -> bool {
        self.is_opponent_human || self.dialect == Dialect::Yixin
    }

    pub fn draw_at_stones(&self, position: &Position) -> Option<usize> {
        let is_gomocup_renju = position.rule == Rule::Renju && position.size() == Size::STANDARD;
        (is_gomocup_renju && !self.is_watched()).then(|| position.size().area() - POINTS_LEFT_AT_DRAW)
    }

    /// The limits for a move that was requested `waited` ago.
    pub fn limits(&self, position: &Position, waited: Duration) -> Limits {
        let is_unlimited = self.max_depth.is_none() && self.max_nodes.is_none();
        let default = is_unlimited.then_some(Allowance { most: DEFAULT_MOVE_TIME, pace: None });
        let allowance = self.clock.allowance(position.grid.empty_points().count()).or(default);
        Limits {
            time: allowance.map(|allowance| allowance.most.saturating_sub(waited)),
            pace: allowance.and_then(|allowance| allowance.pace),
            nodes: self.max_nodes,
            depth: self.max_depth.map(|depth| u32::try_from(depth).unwrap_or(u32::MAX)),
            stop_when_forced: true,
        }
    }

    /// The search that fits these settings.
    pub fn config(&self) -> Config {
        let spare = self.max_memory.unwrap_or(u64::MAX).saturating_sub(BASE_BYTES);
        let threads = (self.base.threads as u64).min(spare / 2 / THREAD_BYTES).max(1);
        let wanted = self.chosen_hash_bytes.unwrap_or_else(|| self.useful_hash_bytes(threads));
        let hash_bytes = wanted.min(spare.saturating_sub(threads * THREAD_BYTES)).max(MIN_HASH_BYTES);
        Config {
            hash_bytes: hash_bytes.try_into().unwrap_or(usize::MAX),
            threads: threads as usize,
            ..self.base.clone()
        }
    }

    /// A table larger than the clock can fill only costs cache misses and page faults.
    fn useful_hash_bytes(&self, threads: u64) -> u64 {
        let default = Config::DEFAULT_HASH_BYTES as u64;
        let Some(time) = self.clock.longest_move() else { return default };
        let fillable = (time.as_secs_f64().min(100.0) * threads as f64 * HASH_BYTES_PER_SECOND) as u64;
        let ceiling = if self.max_memory.is_some() { u64::MAX } else { default };
        // In steps, so that a small change of clock keeps the table.
        fillable.max(SMALLEST_DEFAULT_HASH_BYTES).next_power_of_two().min(ceiling)
    }
}
