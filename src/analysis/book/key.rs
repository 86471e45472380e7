//! A position's identity, the same in any move order and under any symmetry of the board.

use crate::game::{Point, Side, Size, Symmetry};

/// Keys live only in memory, so they may change between releases.
pub(super) type Key = u128;

const MOST_SYMMETRIES: usize = 8;

/// The hash of a position's image under each symmetry, identity first.
#[derive(Clone, Copy, Default)]
pub(super) struct Images([Key; MOST_SYMMETRIES]);

impl Images {
    pub fn key(&self) -> Key {
        self.0.into_iter().fold(Key::MAX, Key::min)
    }
}

/// What each stone adds to the hashes, on one size of board.
pub(super) struct Hasher {
    size: Size,
    symmetries: Vec<Symmetry>,
    stones: Vec<[Images; 2]>,
}

impl Hasher {
    pub fn new(size: Size) -> Self {
        let mut random = fastrand::Rng::with_seed(5);
        let plain: Vec<[Key; 2]> = size.points().map(|_| [random.u128(..), random.u128(..)]).collect();
        // A board that is not square has four symmetries, which then come twice.
        let own: Vec<Symmetry> = size.symmetries().collect();
        let symmetries = own.repeat(MOST_SYMMETRIES / own.len());
        let images = |point: Point, side: Side| {
            Images(std::array::from_fn(|n| plain[index(size, symmetries[n].apply(point))][side.index()]))
        };
        let stones = size.points().map(|point| Side::BOTH.map(|side| images(point, side))).collect();
        Self { size, symmetries, stones }
    }

    /// Adds a stone, or takes it away again.
    pub fn toggled(&self, images: &Images, point: Point, side: Side) -> Images {
        let stone = &self.stones[index(self.size, point)][side.index()];
        Images(std::array::from_fn(|n| images.0[n] ^ stone.0[n]))
    }

    pub fn of_moves(&self, moves: &[Point]) -> Images {
        let mut images = Images::default();
        for (number, &point) in moves.iter().enumerate() {
            images = self.toggled(&images, point, Side::after_moves(number));
        }
        images
    }

    /// Turns a move of the position `before` into the orientation whose hash is `wanted`. Also returns
    /// the hash of the position after the move, in that orientation.
    pub fn turn(&self, before: &Images, wanted: Key, point: Point, side: Side) -> (Point, Key) {
        let n = before.0.iter().position(|&hash| hash == wanted).expect("the keys of the two are equal");
        (self.symmetries[n].apply(point), self.toggled(before, point, side).0[n])
    }
}

fn index(size: Size, point: Point) -> usize {
    usize::from(point.y()) * usize::from(size.width()) + usize::from(point.x())
}
