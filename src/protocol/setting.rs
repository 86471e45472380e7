//! The values of INFO lines.

use std::time::Duration;

use super::words::{Excerpt, parse_number, split_word};

/// `None` stands for no limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Zero means as fast as possible.
    TurnTime(Duration),
    MatchTime(Option<Duration>),
    TimeLeft(Option<Duration>),
    Increment(Duration),
    MaxMemory(Option<u64>),
    HashBytes(u64),
    OpponentIsHuman(bool),
    /// The bitmask as sent.
    Rule(i64),
    Threads(u64),
    MaxDepth(Option<u64>),
    MaxNodes(Option<u64>),
    Detail(Detail),
    Pondering(bool),
    /// As sent, not yet checked against the levels that there are.
    Level(u64),
    /// A search parameter, for tuning builds.
    Tunable(String, i64),
    /// A key of no concern to us.
    Ignored,
    /// A known key with a bad value, and the complaint.
    Invalid(String),
}

/// What `show_detail` asks for. No tournament manager sends that key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    /// `MESSAGE REALTIME`: the best move so far, and the losing ones.
    pub marks: bool,
    /// `INFO PV`: a win chance for each line.
    pub labels: bool,
}

/// What managers send as `time_left` for a game with no clock.
const UNLIMITED_TIME: i64 = i32::MAX as i64;
const TUNABLE_PREFIX: &str = "tune_";
const MAX_NAME_CHARS: usize = 64;

impl Setting {
    /// Reads what follows `INFO`.
    pub fn parse(text: &str) -> Self {
        let (key, value) = split_word(text);
        let key = key.to_ascii_lowercase();
        let number = parse_number(value);
        let count = number.and_then(|number| u64::try_from(number).ok());
        let limit = number.map(|number| u64::try_from(number).ok().filter(|&limit| limit > 0));
        let time = count.map(Duration::from_millis);
        let setting = match key.as_str() {
            "timeout_turn" => time.map(Self::TurnTime),
            "timeout_match" => time.map(|time| Self::MatchTime(Some(time).filter(|time| !time.is_zero()))),
            "time_left" => {
                number.map(|ms| Self::TimeLeft((ms != UNLIMITED_TIME).then(|| time.unwrap_or_default())))
            }
            "time_increment" => time.map(Self::Increment),
            "max_memory" => count.and(limit).map(Self::MaxMemory),
            "hash_size" => count.map(|kib| Self::HashBytes(kib.saturating_mul(1024))),
            "game_type" => count.map(|kind| Self::OpponentIsHuman(kind == 0)),
            "rule" => number.map(Self::Rule),
            "thread_num" => count.map(Self::Threads),
            "pondering" => count.map(|switch| Self::Pondering(switch != 0)),
            "level" => count.map(Self::Level),
            "max_depth" => limit.map(Self::MaxDepth),
            "max_node" => limit.map(Self::MaxNodes),
            "show_detail" => {
                count.map(|bits| Self::Detail(Detail { marks: bits & 1 != 0, labels: bits & 2 != 0 }))
            }
            _ => match key.strip_prefix(TUNABLE_PREFIX) {
                Some(name) => {
                    number.map(|number| Self::Tunable(name.chars().take(MAX_NAME_CHARS).collect(), number))
                }
                None => Some(Self::Ignored),
            },
        };
        setting.unwrap_or_else(|| {
            let problem = if number.is_some() { "is negative" } else { "is not a whole number" };
            Self::Invalid(format!("ignored INFO {}: {} {problem}", Excerpt::of(&key), Excerpt::of(value)))
        })
    }
}
