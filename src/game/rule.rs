//! The five Gomocup rules, by name and by protocol number.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};
use thiserror::Error;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(feature = "web", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum Rule {
    /// Five or more in a row wins.
    #[default]
    Freestyle,
    /// Exactly five wins.
    Standard,
    /// Black wins with exactly five and can foul; white wins with five or more.
    Renju,
    /// Six or more wins, and so does a five that is not shut at both ends.
    CaroOverline,
    /// Exactly five wins, unless it is shut at both ends.
    Caro,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("unknown rule {0:?}: use freestyle (0), standard (1), renju (4), caro-overline (8) or caro (9)")]
pub struct RuleError(String);

impl Rule {
    pub const ALL: [Self; 5] = [Self::Freestyle, Self::Standard, Self::Renju, Self::CaroOverline, Self::Caro];

    /// The value of `INFO rule`.
    pub fn number(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::CaroOverline => 8,
            Self::Caro => 9,
        }
    }

    pub fn from_number(number: i64) -> Result<Self, RuleError> {
        let rule = Self::ALL.into_iter().find(|rule| i64::from(rule.number()) == number);
        rule.ok_or_else(|| RuleError(number.to_string()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::CaroOverline => "caro-overline",
            Self::Caro => "caro",
        }
    }

    pub fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroOverline)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads a name, in either case, or a protocol number.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = text.trim();
        if let Ok(number) = text.parse() {
            return Self::from_number(number);
        }
        let rule = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text));
        rule.ok_or_else(|| RuleError(text.chars().take(20).collect()))
    }
}
