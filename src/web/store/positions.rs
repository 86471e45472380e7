//! A number for each position, the same in any order of moves and under any symmetry of the board.
//! The numbers are stored, so a change here needs a migration.

use crate::game::{Point, Position, Side, Size, Symmetry};

/// A position, as the hash of each of its images. The least hash is its key.
pub(super) struct Images {
    images: Vec<(Symmetry, u64)>,
    stones: usize,
}

const WHITE_TO_MOVE: u64 = mix(1 << 40);

impl Images {
    pub fn of(position: &Position) -> Self {
        let size = position.size();
        let board = u32::from_be_bytes([1, position.rule.number(), size.width(), size.height()]);
        let empty = mix(board.into()) ^ if position.to_move == Side::White { WHITE_TO_MOVE } else { 0 };
        let mut images = Self { images: size.symmetries().map(|it| (it, empty)).collect(), stones: 0 };
        for (point, stone) in position.grid.stones() {
            stone.side().into_iter().for_each(|side| images.put(point, side));
        }
        images
    }

    /// Makes a move, or with `None` passes.
    pub fn play(&mut self, point: Option<Point>, side: Side) {
        point.into_iter().for_each(|point| self.put(point, side));
        self.images.iter_mut().for_each(|(_, hash)| *hash ^= WHITE_TO_MOVE);
    }

    pub fn stones(&self) -> usize {
        self.stones
    }

    pub fn key(&self) -> i64 {
        self.images.iter().map(|&(_, hash)| hash).min().unwrap_or_default() as i64
    }

    /// A move's number in the key's orientation. Moves that mirror each other share one.
    pub fn move_number(&self, point: Point) -> u16 {
        self.orientations().map(|symmetry| number(symmetry.apply(point))).min().unwrap_or_default()
    }

    /// A move of this position that has the number.
    pub fn point(&self, move_number: u16, size: Size) -> Option<Point> {
        let [y, x] = move_number.to_be_bytes();
        Some(self.orientations().next()?.inverse().apply(size.point(x.into(), y.into())?))
    }

    /// The symmetries that take the position to the image that is its key.
    fn orientations(&self) -> impl Iterator<Item = Symmetry> {
        let key = self.key() as u64;
        self.images.iter().filter(move |&&(_, hash)| hash == key).map(|&(symmetry, _)| symmetry)
    }

    fn put(&mut self, point: Point, side: Side) {
        for (symmetry, hash) in &mut self.images {
            *hash ^= mix(u64::from(number(symmetry.apply(point))) * 2 + side.index() as u64);
        }
        self.stones += 1;
    }
}

fn number(point: Point) -> u16 {
    u16::from_be_bytes([point.y(), point.x()])
}

/// SplitMix64's output function.
const fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
