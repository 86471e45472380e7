//! The opening rules, each as a list of steps.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};
use thiserror::Error;

use super::prompt::{Detour, Zone};
use crate::game::Side::{self, Black, White};
use crate::game::{Rule, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(feature = "web", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum OpeningRule {
    #[default]
    Free,
    /// The first stone goes in the centre, as in casual renju.
    Centre,
    Rif,
    Yamaguchi,
    #[cfg_attr(feature = "web", ts(rename = "soosorv-8"))]
    Soosorv8,
    #[cfg_attr(feature = "web", ts(rename = "taraguchi-10"))]
    Taraguchi10,
    Swap,
    Swap2,
    Pro,
    LongPro,
}

/// One decision of an opening. `by` is the colour that the deciding seat holds at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Stone {
        by: Side,
        zone: Zone,
    },
    Swap {
        by: Side,
        /// The steps that then take the place of the remaining ones.
        detour: Option<(Detour, &'static [Step])>,
    },
    Count {
        by: Side,
        most: u8,
    },
    /// Black offers this many fifth moves, or else the count that was named.
    Offers(Option<u8>),
    /// White keeps one.
    Keep,
}

const fn within(width: u8, by: Side) -> Step {
    Step::Stone { by, zone: Zone::Within { width } }
}

const fn outside(width: u8, by: Side) -> Step {
    Step::Stone { by, zone: Zone::Outside { width } }
}

const fn anywhere(by: Side) -> Step {
    Step::Stone { by, zone: Zone::Anywhere }
}

const fn swap(by: Side) -> Step {
    Step::Swap { by, detour: None }
}

const CENTRE: &[Step] = &[within(1, Black)];

const RIF: &[Step] = &[
    within(1, Black),
    within(3, Black),
    within(5, Black),
    swap(White),
    anywhere(White),
    Step::Offers(Some(2)),
    Step::Keep,
];

const YAMAGUCHI: &[Step] = &[
    within(1, Black),
    within(3, Black),
    within(5, Black),
    // The rule names no largest count. Every position has this many distinct fifth moves.
    Step::Count { by: Black, most: 16 },
    swap(White),
    anywhere(White),
    Step::Offers(None),
    Step::Keep,
];

const SOOSORV_8: &[Step] = &[
    within(1, Black),
    within(3, Black),
    within(5, Black),
    swap(White),
    anywhere(White),
    Step::Count { by: White, most: 8 },
    swap(Black),
    Step::Offers(None),
    Step::Keep,
];

const TARAGUCHI_10: &[Step] = &[
    within(1, Black),
    swap(White),
    within(3, White),
    swap(Black),
    within(5, Black),
    swap(White),
    within(7, White),
    Step::Swap { by: Black, detour: Some((Detour::TenOffers, &[Step::Offers(Some(10)), Step::Keep])) },
    within(9, Black),
    swap(White),
];

const SWAP: &[Step] = &[anywhere(Black), anywhere(Black), anywhere(Black), swap(White)];

const SWAP2: &[Step] = &[
    anywhere(Black),
    anywhere(Black),
    anywhere(Black),
    Step::Swap {
        by: White,
        detour: Some((Detour::TwoStones, &[anywhere(White), anywhere(White), swap(Black)])),
    },
];

const PRO: &[Step] = &[within(1, Black), anywhere(White), outside(5, Black)];

const LONG_PRO: &[Step] = &[within(1, Black), anywhere(White), outside(7, Black)];

impl OpeningRule {
    pub const ALL: [Self; 10] = [
        Self::Free,
        Self::Centre,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosorv8,
        Self::Taraguchi10,
        Self::Swap,
        Self::Swap2,
        Self::Pro,
        Self::LongPro,
    ];

    /// Its name, and its steps.
    fn definition(self) -> (&'static str, &'static [Step]) {
        match self {
            Self::Free => ("free", &[]),
            Self::Centre => ("centre", CENTRE),
            Self::Rif => ("rif", RIF),
            Self::Yamaguchi => ("yamaguchi", YAMAGUCHI),
            Self::Soosorv8 => ("soosorv-8", SOOSORV_8),
            Self::Taraguchi10 => ("taraguchi-10", TARAGUCHI_10),
            Self::Swap => ("swap", SWAP),
            Self::Swap2 => ("swap2", SWAP2),
            Self::Pro => ("pro", PRO),
            Self::LongPro => ("long-pro", LONG_PRO),
        }
    }

    pub fn name(self) -> &'static str {
        self.definition().0
    }

    pub(super) fn steps(self) -> &'static [Step] {
        self.definition().1
    }

    /// What people play under when they name no opening rule.
    pub fn casual(rule: Rule) -> Self {
        if rule == Rule::Renju { Self::Centre } else { Self::Free }
    }

    /// Whether events use it with this rule. A round takes any pair.
    pub fn suits(self, rule: Rule) -> bool {
        match self {
            Self::Free | Self::Centre => true,
            Self::Rif | Self::Yamaguchi | Self::Soosorv8 | Self::Taraguchi10 => rule == Rule::Renju,
            Self::Swap | Self::Swap2 | Self::Pro | Self::LongPro => rule != Rule::Renju,
        }
    }

    /// The shortest side of a board that has room for its zones and offers.
    pub fn least_side(self) -> u8 {
        match self {
            Self::Free | Self::Centre | Self::Swap | Self::Swap2 => Size::MIN_SIDE,
            _ => 9,
        }
    }

    /// The first move that may be a pass, in a game that has passes.
    pub(super) fn first_pass(self) -> usize {
        match self {
            Self::Free | Self::Centre | Self::Rif => 4,
            _ => 6,
        }
    }
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("unknown opening rule {0:?}: use one of {names}", names = OpeningRule::ALL.map(OpeningRule::name).join(", "))]
pub struct OpeningRuleError(String);

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for OpeningRule {
    type Err = OpeningRuleError;

    fn from_str(text: &str) -> Result<Self, OpeningRuleError> {
        let rule = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text.trim()));
        rule.ok_or_else(|| OpeningRuleError(text.chars().take(20).collect()))
    }
}
