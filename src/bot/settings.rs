//! What the command line and INFO lines have set. All of it outlives START.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Instant;

use super::book;
use super::clock::{Allowance, Clock, DEFAULT_MOVE_TIME};
use crate::analysis::book::Book;
use crate::game::{Point, Position, Rule, RuleError};
use crate::player::Level;
use crate::protocol::{Detail, Dialect, Setting};
use crate::round::gomocup_stone_limit;
use crate::search::{Config, Limits};

const CONTINUOUS_BIT: i64 = 2;
/// Renju with the exactly-five bit, which renju implies.
const EXACT_RENJU: i64 = 5;
const YIXIN_RENJU: i64 = 2;
/// What the process needs besides the hash table, and each thread besides that.
const BASE_BYTES: u64 = 20 << 20;
const THREAD_BYTES: u64 = 2 << 20;
const MIN_HASH_BYTES: u64 = 64 << 10;
const SMALLEST_DEFAULT_HASH_BYTES: u64 = 4 << 20;
/// Unless its size is chosen, the table has about this much for each second that a thread may think.
const HASH_BYTES_PER_SECOND: f64 = 32e6;
/// Under a node limit it needs no more than this for each node of a move.
const HASH_BYTES_PER_NODE: u64 = 64;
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
    pub level: Level,
    pub ponders: bool,
    pub book: Option<Rc<Book>>,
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
            level: Level::TOP,
            ponders: false,
            book: None,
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
            Setting::Pondering(ponders) => self.ponders = ponders,
            Setting::Level(number) => match Level::try_from(usize::try_from(number).unwrap_or(0)) {
                Ok(level) => self.level = level,
                Err(error) => self.complain(format!("ignored INFO level {number}: {error}")),
            },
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

    pub fn complain(&mut self, complaint: String) {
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
        gomocup_stone_limit(position.rule, position.size()).filter(|_| !self.is_watched())
    }

    /// The limits, as of `now`, for a move that was requested at `arrived`.
    pub fn limits(&self, position: &Position, arrived: Instant, now: Instant) -> Limits {
        let is_unlimited = self.max_depth.is_none() && self.max_nodes.is_none();
        let default = is_unlimited.then_some(Allowance { most: DEFAULT_MOVE_TIME, pace: None });
        let empty_points = position.grid.empty_points().count();
        // A manager that a person sits at has waited for the engine to load.
        let allowance = self.clock.allowance(empty_points, !self.is_watched()).or(default);
        let waited = self.clock.time_on_move(arrived, now);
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
        let taken = BASE_BYTES + self.book.as_deref().map_or(0, book::memory_bytes);
        let spare = self.max_memory.unwrap_or(u64::MAX).saturating_sub(taken);
        let threads = (self.base.threads as u64).min(spare / 2 / THREAD_BYTES).max(1);
        let wanted = self.chosen_hash_bytes.unwrap_or_else(|| self.useful_hash_bytes(threads));
        let hash_bytes = wanted.min(spare.saturating_sub(threads * THREAD_BYTES)).max(MIN_HASH_BYTES);
        Config {
            hash_bytes: hash_bytes.try_into().unwrap_or(usize::MAX),
            threads: threads as usize,
            ..self.base.clone()
        }
    }

    /// A table larger than the limits can fill only costs cache misses and page faults.
    fn useful_hash_bytes(&self, threads: u64) -> u64 {
        let default = Config::DEFAULT_HASH_BYTES as u64;
        // In steps, so that a small change of limits keeps the table.
        let rounded = |bytes: u64| bytes.clamp(SMALLEST_DEFAULT_HASH_BYTES, 1 << 40).next_power_of_two();
        let for_time = self.clock.longest_move().map_or(default, |time| {
            let fillable = (time.as_secs_f64().min(100.0) * threads as f64 * HASH_BYTES_PER_SECOND) as u64;
            rounded(fillable).min(if self.max_memory.is_some() { u64::MAX } else { default })
        });
        let for_nodes = self.max_nodes.map(|nodes| rounded(nodes.saturating_mul(HASH_BYTES_PER_NODE)));
        for_time.min(for_nodes.unwrap_or(u64::MAX))
    }
}

/// The clock from INFO lines to a search's limits, on a time source that the tests move by hand.
#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::game::Size;

    struct Manager {
        settings: Settings,
        now: Instant,
    }

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    impl Manager {
        fn launch(info: &str) -> Self {
            let mut manager = Self { settings: Settings::new(Config::default(), None), now: Instant::now() };
            manager.send(info);
            manager
        }

        /// With the process's first move behind it.
        fn under(info: &str) -> Self {
            let mut manager = Self::launch("");
            manager.ask(0, 0);
            manager.send(info);
            manager
        }

        fn send(&mut self, info: &str) {
            info.split(" / ").for_each(|line| self.settings.apply(Setting::parse(line)));
        }

        /// The time and pace, in microseconds, for a request that is read `late` and then takes `takes`.
        fn ask(&mut self, late: u64, takes: u64) -> (Option<u128>, Option<u128>) {
            let (arrived, position) = (self.now, Position::empty(Rule::Freestyle, Size::STANDARD));
            let limits = self.settings.limits(&position, arrived, arrived + ms(late));
            self.now += ms(late + takes);
            self.settings.clock.end_move(arrived, self.now);
            (limits.time.map(|time| time.as_micros()), limits.pace.map(|pace| pace.as_micros()))
        }
    }

    #[test]
    fn a_move_limit_is_used_up_to_its_margin_when_the_match_clock_is_unlimited_or_huge() {
        for info in [
            "",
            "timeout_match 0",
            "timeout_match 0 / time_left 0",
            "time_left 2147483647",
            "timeout_match 4294967297",
            "time_left 99999999999999999999",
        ] {
            let mut manager = Manager::under(&format!("timeout_turn 200 / {info}"));
            assert_eq!(manager.ask(0, 0), (Some(181_000), None), "{info}");
            assert_eq!(manager.ask(30, 0), (Some(151_000), None), "{info}");
            assert_eq!(manager.ask(500, 0), (Some(0), None), "{info}");
        }
        assert_eq!(Manager::under("timeout_turn 30000").ask(0, 0), (Some(29_700_000), None));
    }

    #[test]
    fn only_a_move_with_no_limit_at_all_takes_five_seconds() {
        assert_eq!(Manager::launch("").ask(0, 0), (Some(5_000_000), None));
        assert_eq!(Manager::launch("max_node 100").ask(0, 0), (None, None));
    }

    #[test]
    fn the_first_move_of_a_process_leaves_time_for_its_launch() {
        for (limit, first, later) in [(5000, 2_366_000, 4_741_000), (30_000, 26_700_000, 29_700_000)] {
            let mut manager = Manager::launch(&format!("timeout_turn {limit}"));
            assert_eq!(manager.ask(0, 0).0, Some(first));
            manager.settings.clock.start_game();
            assert_eq!(manager.ask(0, 0).0, Some(later));
        }
    }

    #[test]
    fn the_match_clock_runs_on_our_moves_alone() {
        // 10,000 ms, less 15 ms for each of 114 moves and a margin of 300 ms, leave 7,990 ms.
        let mut manager = Manager::under("timeout_match 10000");
        assert_eq!(manager.ask(0, 990), (Some(7_990_000 / 5), Some(7_990_000 / 18)));
        // The opponent's time, pondered on or not.
        manager.now += ms(60_000);
        assert_eq!(manager.ask(0, 0), (Some(7_000_000 / 5), Some(7_000_000 / 18)));
        manager.send("time_left 3010");
        assert_eq!(manager.ask(0, 0), (Some(1_226_000 / 5), Some(1_226_000 / 18)));
        manager.send("time_left 1710");
        assert_eq!(manager.ask(0, 0).0, Some(0));
    }

    #[test]
    fn a_queued_request_is_timed_from_the_answer_before_it() {
        let mut manager = Manager::under("timeout_turn 200");
        let (arrived, position) = (manager.now, Position::empty(Rule::Freestyle, Size::STANDARD));
        manager.ask(0, 181);
        assert_eq!(manager.settings.limits(&position, arrived, manager.now + ms(1)).time, Some(ms(180)));
    }

    #[test]
    fn the_hash_table_is_no_larger_than_the_limits_can_fill() {
        let mib = |info| Manager::launch(info).settings.config().hash_bytes >> 20;
        assert_eq!(mib("timeout_turn 60000 / max_memory 367001600 / max_node 300"), 4);
        assert_eq!(mib("timeout_turn 60000 / max_memory 367001600 / max_node 200000"), 16);
        assert_eq!(mib("timeout_turn 60000 / max_memory 367001600"), 328);
        assert_eq!(mib("max_node 99999999999999999999"), 64);
        assert_eq!(mib("max_node 300 / hash_size 102400"), 100);
    }
}
