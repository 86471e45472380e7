//! What may happen next: who decides what, and where.

use std::fmt;

use serde::Serialize;

use super::seat::Seat;
use crate::game::{Point, Side, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Prompt {
    pub seat: Seat,
    /// The colour that this seat holds now.
    pub side: Side,
    pub decision: Decision,
    /// The number of the next move, from 1. Set-up stones and passes count.
    pub move_number: usize,
    pub may_pass: bool,
    /// False once the opening rule has nothing more to say.
    pub in_opening: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Decision {
    /// Place a stone of this colour.
    Place { stone: Side, zone: Zone },
    /// Swap, stay, or take the detour if there is one.
    Swap { detour: Option<Detour> },
    /// Name a count from 1 to `most`.
    Count { most: u8 },
    /// Offer fifth moves, one at a time, until there are `count`.
    Offer { count: u8 },
    /// Keep one of the offers.
    Keep,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place { stone, zone: Zone::Anywhere } => write!(f, "place a {stone} stone"),
            Self::Place { stone, zone } => write!(f, "place a {stone} stone {zone}"),
            Self::Swap { detour: None } => write!(f, "swap or stay"),
            Self::Swap { detour: Some(Detour::TwoStones) } => write!(f, "swap, stay or add two stones"),
            Self::Swap { detour: Some(Detour::TenOffers) } => write!(f, "swap, stay or offer ten moves"),
            Self::Count { most } => write!(f, "name a count from 1 to {most}"),
            Self::Offer { count: 1 } => write!(f, "offer one fifth move"),
            Self::Offer { count } => write!(f, "offer {count} fifth moves"),
            Self::Keep => write!(f, "keep one of the offers"),
        }
    }
}

/// A third way, besides swapping and staying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Detour {
    /// Swap2: add a white and a black stone, and let the opponent choose.
    TwoStones,
    /// Taraguchi-10: stay black and offer ten fifth moves.
    TenOffers,
}

/// Where a stone may go. A width is that of a square about the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Zone {
    Anywhere,
    Within { width: u8 },
    Outside { width: u8 },
}

impl Zone {
    pub fn contains(self, size: Size, point: Point) -> bool {
        let distance = point.distance(size.centre());
        match self {
            Self::Anywhere => true,
            Self::Within { width } => distance <= width / 2,
            Self::Outside { width } => distance > width / 2,
        }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => write!(f, "anywhere"),
            Self::Within { width: 1 } => write!(f, "in the centre"),
            Self::Within { width } => write!(f, "within the central {width}x{width}"),
            Self::Outside { width } => write!(f, "outside the central {width}x{width}"),
        }
    }
}
