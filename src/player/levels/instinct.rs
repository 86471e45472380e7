//! Play with no reading ahead, as newcomers play: lengthen your own rows, and block the other
//! side's when you notice them. Diagonals are the easiest to miss.

use fastrand::Rng;

use crate::game::{Grid, Point, Position, Side, Stone, referee};

type Direction = (i64, i64);

const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
/// What a stretch of five points is worth, by how many stones one side has there already.
const PROMISE: [f64; 5] = [1.0, 8.0, 40.0, 250.0, 250.0];
/// Blocking a five that has been noticed outweighs any plan.
const URGENT: f64 = 1e6;
/// How much less often a straight row is missed than a diagonal one.
const STRAIGHT_MISSES: f64 = 0.5;
/// How far from the stones a move is considered.
const REACH: u8 = 2;

pub struct Instinct {
    /// The worth of blocking a row, against lengthening an equal one.
    pub caution: f64,
    /// The chance, on each move, of not noticing the opponent's short rows on a diagonal.
    pub misses_threes: f64,
    /// The same for a row that is one move from five.
    pub misses_fours: f64,
    /// How much a point's worth is misjudged, as a share of it.
    pub whim: f64,
}

/// Which of the opponent's rows are noticed on this move.
struct Attention {
    directions: [bool; 4],
    fours: bool,
}

impl Instinct {
    pub fn choose(&self, position: &Position, excluded: &[Point], rng: &mut Rng) -> Option<Point> {
        let attention = self.attend(rng);
        let stones: Vec<_> = position.grid.stones().map(|(point, _)| point).collect();
        let nearby =
            position.legal_moves().filter(|point| stones.iter().any(|stone| stone.distance(*point) <= REACH));
        let rated = nearby.filter(|point| !excluded.contains(point)).map(|point| {
            let misjudgement = 1.0 + self.whim * (2.0 * rng.f64() - 1.0);
            (point, self.worth(position, point, &attention) * misjudgement)
        });
        rated.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(point, _)| point)
    }

    fn attend(&self, rng: &mut Rng) -> Attention {
        let notices = |(dx, dy): Direction| {
            let ease = if dx == 0 || dy == 0 { STRAIGHT_MISSES } else { 1.0 };
            rng.f64() >= self.misses_threes * ease
        };
        Attention { directions: DIRECTIONS.map(notices), fours: rng.f64() >= self.misses_fours }
    }

    fn worth(&self, position: &Position, point: Point, attention: &Attention) -> f64 {
        let Position { rule, grid, to_move } = position;
        if position.winning_line(point).is_some() {
            return f64::INFINITY;
        } else if attention.fours && referee::winning_line(grid, *rule, !*to_move, point).is_some() {
            return URGENT;
        }
        let along = |(direction, noticed): (Direction, bool)| {
            let blocking =
                if noticed { self.caution * promise(grid, !*to_move, point, direction) } else { 0.0 };
            promise(grid, *to_move, point, direction) + blocking
        };
        DIRECTIONS.into_iter().zip(attention.directions).map(along).sum()
    }
}

/// Adds up the stretches of five through an empty point that `side` could still fill.
fn promise(grid: &Grid, side: Side, point: Point, (dx, dy): Direction) -> f64 {
    let own_stones = |first: i64| {
        (first..first + 5).try_fold(0, |count, step| {
            match grid.get(point.offset(step * dx, step * dy, grid.size())?) {
                None => Some(count),
                Some(stone) => (stone == Stone::from(side)).then_some(count + 1),
            }
        })
    };
    (-4..=0).filter_map(own_stones).map(|count: usize| PROMISE[count]).sum()
}
