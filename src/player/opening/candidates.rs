//! The stones that a seat might lay in an opening.

use std::collections::HashSet;

use fastrand::Rng;

use super::appraiser::outside;
use crate::game::{CanonicalKey, Point, Position};
use crate::player::balance::{self, MAX_DRAWS};
use crate::player::effort::Effort;
use crate::player::fallback;
use crate::round::{Action, Course, Decision, Zone};

/// Stones near the edge are easy to balance, but make dull games.
const EDGE_MARGIN: u8 = 2;
/// How far the second and third stones may be from the first.
const SPREAD: i64 = 4;
/// After this many draws in a row that bring nothing new, few are left.
const PATIENCE: usize = 40;
/// The first stones of a game are drawn at random, and later ones by how likely they are.
const RANDOM_STONES: usize = 3;

/// Whether the seat names a count once it has laid its stones.
pub fn count_follows(course: &Course) -> bool {
    matches!(fallback::opening_actions(course).last(), Some(Action::Count { .. }))
}

/// Ways to lay all the stones that the seat must lay in a row, no two of them mirror images.
pub fn stones(effort: &mut Effort, course: &Course, mut rng: Rng) -> Box<dyn Iterator<Item = Vec<Action>>> {
    let mut plain = fallback::opening_actions(course);
    plain.retain(|action| matches!(action, Action::Place { .. }));
    let position = course.position();
    let ranked = match zone_of(course) {
        zone if position.grid.stone_count() >= RANDOM_STONES => {
            effort.rank_moves(position, &outside(position, zone))
        }
        _ => Vec::new(),
    };
    let (course, count) = (course.clone(), plain.len());
    let (moves, size) = (course.game().moves().to_vec(), position.size());
    let mut seen = HashSet::new();
    let mut is_new = move |actions: &Vec<Action>| {
        let mut moves = moves.clone();
        moves.extend(actions.iter().filter_map(|action| action.point()));
        seen.insert(CanonicalKey::of_moves(&moves, size))
    };
    if count == 1 && !ranked.is_empty() {
        return Box::new(ranked.into_iter().map(|point| vec![Action::Place { point }]).filter(is_new));
    }
    let draws = std::iter::from_fn(move || {
        (0..PATIENCE).find_map(|_| draw(&course, count, &ranked, &mut rng).filter(&mut is_new))
    });
    let mut draws = draws.take(MAX_DRAWS).peekable();
    if draws.peek().is_some() { Box::new(draws) } else { Box::new([plain].into_iter()) }
}

fn zone_of(course: &Course) -> Zone {
    match course.prompt().map(|prompt| prompt.decision) {
        Some(Decision::Place { zone, .. }) => zone,
        _ => Zone::Anywhere,
    }
}

/// `None` if a stone fell where it may not go.
fn draw(course: &Course, count: usize, ranked: &[Point], rng: &mut Rng) -> Option<Vec<Action>> {
    let (mut course, mut actions) = (course.clone(), Vec::new());
    for _ in 0..count {
        let point = match ranked {
            [] => random_point(course.position(), course.game().moves(), zone_of(&course), rng)?,
            _ => balance::draw(ranked, rng),
        };
        course.apply(Action::Place { point }).ok()?;
        actions.push(Action::Place { point });
    }
    Some(actions)
}

fn random_point(position: &Position, moves: &[Point], zone: Zone, rng: &mut Rng) -> Option<Point> {
    let size = position.size();
    let (middle, reach) = match (zone, moves.first()) {
        (Zone::Within { width }, _) => (size.centre(), i64::from(width / 2)),
        (_, Some(&first)) => (first, SPREAD),
        (_, None) => {
            let mut inner = |side: u8| rng.u8(EDGE_MARGIN..side - EDGE_MARGIN).into();
            return size.point(inner(size.width()), inner(size.height()));
        }
    };
    middle.offset(rng.i64(-reach..=reach), rng.i64(-reach..=reach), size)
}
