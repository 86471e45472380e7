//! The groups of squares that the trained evaluation looks up, and where their entries lie.
//!
//! The discs on a group, read as digits in base 3, pick an *entry* of its shape's table. Entries
//! that are mirror images share one *weight*.

use std::sync::LazyLock;

use crate::reversi::rules::{Board, Square, Squares};

struct Shape {
    squares: &'static str,
    /// How many of the board's symmetries give different groups: rotations first, then mirrors.
    images: usize,
}

const SHAPES: [Shape; 12] = [
    Shape { squares: "b2a1b1c1d1e1f1g1h1g2", images: 4 },
    Shape { squares: "a1b1c1d1e1a2b2c2d2e2", images: 8 },
    Shape { squares: "a1b1c1a2b2c2a3b3c3", images: 4 },
    Shape { squares: "a1b1c1d1a2b2c2a3b3a4", images: 4 },
    Shape { squares: "a1c1d1e1f1h1c2d2e2f2", images: 4 },
    Shape { squares: "a2b2c2d2e2f2g2h2", images: 4 },
    Shape { squares: "a3b3c3d3e3f3g3h3", images: 4 },
    Shape { squares: "a4b4c4d4e4f4g4h4", images: 4 },
    Shape { squares: "a1b2c3d4e5f6g7h8", images: 2 },
    Shape { squares: "b1c2d3e4f5g6h7", images: 4 },
    Shape { squares: "c1d2e3f4g5h6", images: 4 },
    Shape { squares: "d1e2f3g4h5", images: 4 },
];

pub const GROUPS: usize = 50;
/// The groups, padded to whole vectors.
const LANES: usize = GROUPS.next_multiple_of(16);
/// Each side's number of moves has a table too.
const MOBILITY_ENTRIES: usize = 64;
/// The entries that one position uses.
pub const FEATURES: usize = GROUPS + 2;

/// Where each feature's table starts among the entries.
const OFFSETS: [usize; FEATURES] = {
    let mut offsets = [0; FEATURES];
    let (mut shape, mut group, mut start) = (0, 0, 0);
    while shape < SHAPES.len() {
        let end = group + SHAPES[shape].images;
        while group < end {
            offsets[group] = start;
            group += 1;
        }
        start += SHAPES[shape].entries();
        shape += 1;
    }
    assert!(group == GROUPS);
    (offsets[GROUPS], offsets[GROUPS + 1]) = (start, start + MOBILITY_ENTRIES);
    offsets
};

const ENTRIES: usize = OFFSETS[FEATURES - 1] + MOBILITY_ENTRIES;

/// A value for each entry. The spare room lets any 16-bit index pass without a bounds check.
pub type Table<T> = [T; ENTRIES + (1 << 16)];

pub fn new_table<T: bytemuck::Zeroable>() -> Box<Table<T>> {
    bytemuck::zeroed_box()
}

impl Shape {
    const fn entries(&self) -> usize {
        3usize.pow(self.squares.len() as u32 / 2)
    }

    /// The squares after `symmetry % 4` quarter turns, mirrored first if it is 4 or more.
    fn image(&self, symmetry: usize) -> Vec<Square> {
        let transform = |name: &[u8]| {
            let (mut x, mut y) = (name[0] - b'a', name[1] - b'1');
            if symmetry >= 4 {
                x = 7 - x;
            }
            for _ in 0..symmetry % 4 {
                (x, y) = (7 - y, x);
            }
            Square::new(x, y).expect("shapes lie on the board")
        };
        self.squares.as_bytes().chunks(2).map(transform).collect()
    }

    /// Where each square goes under the symmetry that maps the shape onto itself, if one does.
    fn mirror_places(&self) -> Vec<usize> {
        let squares = self.image(0);
        let places = |symmetry: usize| -> Option<Vec<usize>> {
            self.image(symmetry)
                .iter()
                .map(|image| squares.iter().position(|square| square == image))
                .collect()
        };
        let identity: Vec<usize> = (0..squares.len()).collect();
        (1..8).filter_map(places).find(|places| *places != identity).unwrap_or(identity)
    }
}

/// For each entry in order, the entry with every digit moved to `places` and changed to `digits`.
fn rearranged(places: &[usize], digits: [usize; 3]) -> Vec<usize> {
    let mut entries = vec![0];
    for &place in places {
        let unit = 3usize.pow(place as u32);
        entries =
            digits.iter().flat_map(|digit| entries.iter().map(move |entry| entry + digit * unit)).collect();
    }
    entries
}

/// Which weight each entry has.
pub struct Sharing {
    pub weight_of_entry: Vec<u32>,
    pub weights: usize,
}

pub static SHARING: LazyLock<Sharing> = LazyLock::new(|| {
    let (mut weight_of_entry, mut weights) = (Vec::with_capacity(ENTRIES), 0);
    for shape in &SHAPES {
        let start = weight_of_entry.len();
        for (entry, mirror) in rearranged(&shape.mirror_places(), [0, 1, 2]).into_iter().enumerate() {
            if mirror < entry {
                weight_of_entry.push(weight_of_entry[start + mirror]);
            } else {
                weight_of_entry.push(weights);
                weights += 1;
            }
        }
    }
    weight_of_entry.extend((weights..).take(2 * MOBILITY_ENTRIES));
    Sharing { weight_of_entry, weights: weights as usize + 2 * MOBILITY_ENTRIES }
});

/// For each weight, the one that applies with the colours swapped.
pub fn colour_twins() -> Vec<u32> {
    let mut twin_entries = Vec::with_capacity(ENTRIES);
    for shape in &SHAPES {
        let (start, places) = (twin_entries.len(), Vec::from_iter(0..shape.squares.len() / 2));
        twin_entries.extend(rearranged(&places, [0, 2, 1]).iter().map(|entry| start + entry));
    }
    twin_entries.extend((OFFSETS[GROUPS + 1]..ENTRIES).chain(OFFSETS[GROUPS]..OFFSETS[GROUPS + 1]));
    let mut twins = vec![0; SHARING.weights];
    for (&weight, twin) in SHARING.weight_of_entry.iter().zip(twin_entries) {
        twins[weight as usize] = SHARING.weight_of_entry[twin];
    }
    twins
}

/// The index of each group within its shape's table.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Indices([u16; LANES]);

impl Indices {
    const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            // The sums fit, but an overflow check would keep the loop from being vectorised.
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
    }

    /// Visits the place in a [`Table`] of each of a position's entries.
    /// `mobility` is the number of moves of the mover and of the opponent.
    #[inline(always)]
    pub fn for_each_entry(&self, mobility: [u32; 2], mut visit: impl FnMut(usize)) {
        // From memory an index takes one load; picking it out of a vector register is slower.
        let indices = &std::hint::black_box(self).0;
        // Short loops are unrolled, which turns the offsets into constants.
        macro_rules! visit_groups {
            ($($range:expr),*) => {$(
                for group in $range {
                    visit(OFFSETS[group] + usize::from(indices[group]));
                }
            )*};
        }
        visit_groups!(0..10, 10..20, 20..30, 30..40, 40..GROUPS);
        visit(OFFSETS[GROUPS] + mobility[0] as usize % MOBILITY_ENTRIES);
        visit(OFFSETS[GROUPS + 1] + mobility[1] as usize % MOBILITY_ENTRIES);
    }
}

/// Finds the indices of a position. The mover's discs are the digit 1 and the opponent's are 2.
pub struct Indexer {
    /// What a digit 1 on each square adds.
    squares: Box<[Indices; 64]>,
    /// The same for each row and each set of its squares.
    rows: Box<[[Indices; 256]; 8]>,
}

impl Default for Indexer {
    fn default() -> Self {
        let mut squares = Box::new([Indices::ZERO; 64]);
        let groups = SHAPES.iter().flat_map(|shape| (0..shape.images).map(|symmetry| shape.image(symmetry)));
        for (lane, group) in groups.enumerate() {
            for (place, square) in (0..).zip(group) {
                squares[square.index()].0[lane] = 3u16.pow(place);
            }
        }
        let mut rows = vec![[Indices::ZERO; 256]; 8];
        for (y, row) in rows.iter_mut().enumerate() {
            for set in 1..256usize {
                row[set] = row[set & (set - 1)];
                row[set].add(&squares[8 * y + set.trailing_zeros() as usize]);
            }
        }
        Self { squares, rows: rows.try_into().ok().expect("there are eight rows") }
    }
}

impl Indexer {
    #[inline(always)]
    pub fn indices(&self, board: Board) -> Indices {
        let mut indices = Indices::ZERO;
        self.add_rows(&mut indices, board.other);
        indices.add(&{ indices });
        self.add_rows(&mut indices, board.own);
        indices
    }

    #[inline(always)]
    fn add_rows(&self, indices: &mut Indices, set: u64) {
        for (y, row) in self.rows.iter().enumerate() {
            indices.add(&row[(set >> (8 * y)) as usize % 256]);
        }
    }

    /// The indices once the side with the digit 2 has played `square` and turned `flips`.
    #[inline(always)]
    pub fn after_move(&self, mut indices: Indices, square: Square, flips: u64) -> Indices {
        indices.add(&self.squares[square.index()]);
        for square in Squares(flips | square.bit()) {
            indices.add(&self.squares[square.index()]);
        }
        indices
    }
}
