//! Where training games begin: their rule, their size and their first stones.

use fastrand::Rng;

use crate::game::{Game, Point, Rule, Size};

const OPENING_STONES: std::ops::RangeInclusive<usize> = 2..=9;

/// Rules, board sides (0 for any shape) and their shares of the default mix.
const MIX: [(Rule, i64, u32); 10] = [
    (Rule::Freestyle, 15, 30),
    (Rule::Freestyle, 20, 13),
    (Rule::Standard, 15, 17),
    (Rule::Renju, 15, 24),
    (Rule::Caro, 15, 8),
    (Rule::CaroOverline, 15, 2),
    (Rule::Freestyle, 0, 2),
    (Rule::Standard, 0, 2),
    (Rule::Renju, 0, 1),
    (Rule::Caro, 0, 1),
];

pub fn draw_from_mix(rng: &mut Rng) -> (Rule, Size) {
    let tickets = MIX.iter().flat_map(|&(rule, side, share)| (0..share).map(move |_| (rule, side)));
    let (rule, side) = rng.choice(tickets.collect::<Vec<_>>()).expect("the mix is not empty");
    let mut side = || if side == 0 { rng.i64(9..=Size::MAX_SIDE.into()) } else { side };
    (rule, Size::new(side(), side()).expect("the mix holds supported sizes"))
}

/// A loose cluster of stones anywhere on the board. It may be far from even, or already won.
pub fn random_opening(rule: Rule, size: Size, rng: &mut Rng) -> Game {
    let mut game = Game::new(rule, size);
    let centre = size.points().nth(rng.usize(..size.area())).expect("the index is in range");
    let radius = rng.u8(2..=5);
    for _ in 0..rng.usize(OPENING_STONES) {
        // The stone is dropped if the game is already over.
        let _ = random_move(&game, centre, radius, rng).map(|point| game.play(point));
    }
    game
}

/// `None` if the point that it drew is a foul.
pub fn random_move(game: &Game, near: Point, radius: u8, rng: &mut Rng) -> Option<Point> {
    let position = game.position();
    let nearby: Vec<Point> =
        position.grid.empty_points().filter(|point| point.distance(near) <= radius).collect();
    rng.choice(nearby).filter(|&point| position.foul(point).is_none())
}
