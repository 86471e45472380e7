//! Balanced openings: the built-in sets, and the making of new ones.

mod generate;
pub mod reversi;

use std::collections::HashSet;

pub use generate::{Judge, Recipe, generate};

use crate::game::{CanonicalKey, Point, Rule, Size};
use crate::record::read_openings;

const FREESTYLE_20: &str = include_str!("sets/freestyle-20.txt");

fn set_for_15(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => include_str!("sets/freestyle-15.txt"),
        Rule::Standard => include_str!("sets/standard-15.txt"),
        Rule::Renju => include_str!("sets/renju-15.txt"),
        Rule::CaroOverline => include_str!("sets/caro-overline-15.txt"),
        Rule::Caro => include_str!("sets/caro-15.txt"),
    }
}

/// Gomocup's boards have sets of their own. Others get those of the nearest set's openings that
/// fit, moved to the centre.
pub fn built_in(rule: Rule, size: Size) -> Vec<Vec<Point>> {
    let is_large = rule == Rule::Freestyle && size.width().min(size.height()) >= 18;
    let (text, side) = if is_large { (FREESTYLE_20, 20) } else { (set_for_15(rule), 15) };
    let home = Size::square(side).expect("the size is supported");
    let set = read_openings(text.as_bytes(), None, rule, home).expect("the built-in sets are valid").openings;
    if size == home {
        return set;
    }
    let mut seen = HashSet::new();
    let moved = set.iter().filter_map(|opening| centred(opening, size));
    moved.filter(|opening| seen.insert(CanonicalKey::of_moves(opening, size))).collect()
}

/// The openings, then each again in the board's other orientations.
pub fn with_reflections(openings: &[Vec<Point>], size: Size) -> impl Iterator<Item = Vec<Point>> {
    let mut seen = HashSet::new();
    let all =
        size.symmetries().flat_map(|symmetry| openings.iter().map(move |moves| symmetry.apply_all(moves)));
    all.filter(move |moves| seen.insert(stones(moves)))
}

fn stones(moves: &[Point]) -> Vec<(usize, Point)> {
    let mut stones: Vec<_> = moves.iter().enumerate().map(|(index, &point)| (index % 2, point)).collect();
    stones.sort_unstable();
    stones
}

fn centred(moves: &[Point], size: Size) -> Option<Vec<Point>> {
    let shift = |coordinate: fn(Point) -> u8, side: u8| {
        let values = || moves.iter().map(|&point| i64::from(coordinate(point)));
        Some((i64::from(side) - values().min()? - values().max()? - 1).div_euclid(2))
    };
    let (dx, dy) = (shift(Point::x, size.width())?, shift(Point::y, size.height())?);
    moves.iter().map(|point| point.offset(dx, dy, size)).collect()
}
