//! The hand-set evaluation. It plays the first training games and the weak levels.
//! Its terms are in eighths of a disc.

use std::sync::LazyLock;

use crate::reversi::kernels::lines::{CORNERS, spread};
use crate::reversi::rules::{Board, Square, Squares};
use crate::reversi::stability::{Edge, stable_discs};

/// Sets of squares and the worth of a disc on them. The edge table covers the rim.
const SQUARE_WEIGHTS: [(u64, i32); 3] = [
    (0x0000_0018_1800_0000, 1),  // the centre
    (0x003c_4242_4242_3c00, -1), // the ring inside the rim, which opens it to the opponent
    (0x0000_2400_0024_0000, 1),  // c3 and its like
];
/// A disc diagonally next to an empty corner.
const X_SQUARE: i32 = -44;
const EDGE_SQUARES: [i32; 8] = [24, -6, 2, 1, 1, 2, -6, 24];
const STABLE_DISC: i32 = 6;
/// The worth of having all the moves.
const MOBILITY: i32 = 170;
/// An empty square next to the opponent's discs: a move to come.
const FRONTIER: i32 = 3;
const ODD_REGION: i32 = 10;
/// With more empty squares than this, regions have not formed yet.
const PARITY_EMPTIES: u32 = 20;

/// The worth of each state of an edge for the mover.
static EDGES: LazyLock<Vec<i32>> = LazyLock::new(|| {
    let mut table = vec![0; Edge::STATES];
    for edge in Edge::fullest_first() {
        table[edge.index()] = edge_worth(edge);
    }
    table
});

/// The discs as they stand, and a share of the best capture along the edge that each side has.
fn edge_worth(edge: Edge) -> i32 {
    standing_worth(edge) + best_capture(edge) / 2 - best_capture(edge.swapped()) / 4
}

fn standing_worth(edge: Edge) -> i32 {
    let one_side = |discs: u8| -> i32 {
        let filled = edge.own | edge.other;
        let is_harmless =
            |place: usize| (place == 1 && filled & 0x01 != 0) || (place == 6 && filled & 0x80 != 0);
        let places = (0..8).filter(|&place| discs & 1 << place != 0 && !is_harmless(place));
        places.map(|place| EDGE_SQUARES[place]).sum()
    };
    one_side(edge.own) - one_side(edge.other)
}

fn best_capture(edge: Edge) -> i32 {
    let captures =
        edge.empty_places().map(|place| edge.played(place)).filter(|next| next.other != edge.other);
    captures.map(|next| standing_worth(next) - standing_worth(edge)).fold(0, i32::max)
}

/// `mobility` is the number of moves of the mover and of the opponent.
pub fn evaluate(board: Board, mobility: [u32; 2]) -> i32 {
    let [own_moves, other_moves] = mobility.map(|moves| moves as i32);
    let edges: i32 = Edge::all_of(board).iter().map(|edge| EDGES[edge.index()]).sum();
    MOBILITY * (own_moves - other_moves) / (own_moves + other_moves + 4)
        + edges
        + parity(board)
        + disc_terms(board)
        - disc_terms(board.passed())
}

fn disc_terms(board: Board) -> i32 {
    const X_SQUARES: u64 = 0x0042_0000_0000_4200;
    let count = |set: u64| set.count_ones() as i32;
    let squares: i32 = SQUARE_WEIGHTS.iter().map(|&(set, weight)| weight * count(board.own & set)).sum();
    squares
        + X_SQUARE * count(board.own & X_SQUARES & spread(board.empty() & CORNERS))
        + STABLE_DISC * count(stable_discs(board))
        + FRONTIER * count(board.empty() & spread(board.other))
}

/// Whoever enters an odd region first can expect its last move too.
fn parity(board: Board) -> i32 {
    if board.empty_count() > PARITY_EMPTIES {
        return 0;
    }
    let (mut rest, mut worth) = (board.empty(), 0);
    while let Some(seed) = Squares(rest).next() {
        let region = region_of(seed, rest);
        rest ^= region;
        if region.count_ones() % 2 == 1 {
            let touches = |discs: u64| i32::from(spread(region) & discs != 0);
            // A side can enter only next to the other's discs. The mover gets there first.
            worth += ODD_REGION * (2 * touches(board.other) - touches(board.own));
        }
    }
    worth
}

fn region_of(seed: Square, empty: u64) -> u64 {
    let mut region = seed.bit();
    while spread(region) & empty != region {
        region = spread(region) & empty;
    }
    region
}
