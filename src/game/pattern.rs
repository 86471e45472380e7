//! The 26 named ways in which renju's first three stones can lie.

use std::fmt;

use serde::Serialize;

use super::point::{Point, Size};
use super::symmetry::orient;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
pub struct Pattern {
    /// White's stone is beside the centre, not diagonal to it.
    pub direct: bool,
    /// From 1 to 13, among the direct or the indirect patterns.
    pub number: u8,
    /// The Japanese name in Latin letters, which is the one used in English.
    pub english: &'static str,
    pub chinese: &'static str,
}

type Offset = (i64, i64);

/// The third stone's offset from the centre, after h8 h9.
const DIRECT: [(Offset, &str, &str); 13] = [
    ((0, 2), "Kansei", "寒星"),
    ((1, 2), "Keigetsu", "溪月"),
    ((2, 2), "Sosei", "疏星"),
    ((1, 1), "Kagetsu", "花月"),
    ((2, 1), "Zangetsu", "残月"),
    ((1, 0), "Ugetsu", "雨月"),
    ((2, 0), "Kinsei", "金星"),
    ((0, -1), "Shogetsu", "松月"),
    ((1, -1), "Kyugetsu", "丘月"),
    ((2, -1), "Shingetsu", "新月"),
    ((0, -2), "Zuisei", "瑞星"),
    ((1, -2), "Sangetsu", "山月"),
    ((2, -2), "Yusei", "游星"),
];

/// The same, after h8 i9.
const INDIRECT: [(Offset, &str, &str); 13] = [
    ((2, 2), "Chosei", "长星"),
    ((2, 1), "Kyogetsu", "峡月"),
    ((2, 0), "Kosei", "恒星"),
    ((2, -1), "Suigetsu", "水月"),
    ((2, -2), "Ryusei", "流星"),
    ((1, 0), "Ungetsu", "云月"),
    ((1, -1), "Hogetsu", "浦月"),
    ((1, -2), "Rangetsu", "岚月"),
    ((0, -1), "Gingetsu", "银月"),
    ((0, -2), "Myojo", "明星"),
    ((-1, -1), "Shagetsu", "斜月"),
    ((-1, -2), "Meigetsu", "名月"),
    ((-2, -2), "Suisei", "彗星"),
];

impl Pattern {
    /// The pattern that a game's first three moves make, in any orientation.
    pub fn of(size: Size, moves: &[Point]) -> Option<Self> {
        let &[first, second, third, ..] = moves else { return None };
        if first != size.centre() {
            return None;
        }
        let offset = |point: Point| {
            (i64::from(point.x()) - i64::from(first.x()), i64::from(point.y()) - i64::from(first.y()))
        };
        (0..8).find_map(|orientation| {
            let (direct, table) = match orient(orientation, offset(second)) {
                (0, 1) => (true, &DIRECT),
                (1, 1) => (false, &INDIRECT),
                _ => return None,
            };
            let index = table.iter().position(|entry| entry.0 == orient(orientation, offset(third)))?;
            let (_, english, chinese) = table[index];
            Some(Self { direct, number: index as u8 + 1, english, chinese })
        })
    }

    /// `D4` or `I7`.
    pub fn code(self) -> String {
        format!("{}{}", if self.direct { 'D' } else { 'I' }, self.number)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ({})", self.code(), self.english, self.chinese)
    }
}
