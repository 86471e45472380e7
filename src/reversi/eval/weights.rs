//! The trained weights, their file, and the table that they give for each number of empty squares.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::patterns::{Indexer, Indices, SHARING, Table, new_table};
use crate::container::{Format, FormatError};
use crate::reversi::rules::Board;

const FORMAT: Format = Format { kind: "reversi-weights", version: 1, max_bytes: 16 << 20 };
const LAYOUT: &str = "12-shapes mobility 8-knots parity deflate";

/// Weights are kept for 4, 12, ... 60 empty squares, and interpolated between those.
pub const KNOTS: usize = 8;
const FIRST_KNOT: u32 = 4;
const KNOT_SPACING: u32 = 8;
/// Each knot has a main set, and one that is added when the mover is due the last move and
/// subtracted when not. The main sets come first.
pub const SETS: usize = 2 * KNOTS;

/// The sets that apply with this many empty squares, each with its share.
pub fn blend(empties: u32) -> [(usize, f32); 4] {
    let position = (empties.saturating_sub(FIRST_KNOT) as f32 / KNOT_SPACING as f32).min((KNOTS - 1) as f32);
    let below = (position as usize).min(KNOTS - 2);
    let upper_share = position - below as f32;
    let sign = if empties % 2 == 1 { 1.0 } else { -1.0 };
    [
        (below, 1.0 - upper_share),
        (below + 1, upper_share),
        (KNOTS + below, sign * (1.0 - upper_share)),
        (KNOTS + below + 1, sign * upper_share),
    ]
}

#[derive(Clone, Copy)]
pub struct Phase<'a> {
    pub indexer: &'a Indexer,
    table: &'a Table<i8>,
}

impl Phase<'_> {
    #[inline(always)]
    pub fn sum(self, indices: &Indices, mobility: [u32; 2]) -> i32 {
        let mut sum = 0i32;
        indices.for_each_entry(mobility, |entry| sum = sum.wrapping_add(self.table[entry].into()));
        sum
    }
}

pub struct Weights {
    /// One set after another, in eighths of a disc.
    values: Vec<i8>,
    indexer: Indexer,
    /// By the number of empty squares. A short search needs few, so each is made at first use.
    tables: [OnceLock<Box<Table<i8>>>; 65],
}

impl Weights {
    pub fn new(values: Vec<i8>) -> Self {
        assert_eq!(values.len(), SETS * SHARING.weights);
        Self { values, indexer: Indexer::default(), tables: std::array::from_fn(|_| OnceLock::new()) }
    }

    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let bytes = include_bytes!("../../../weights/reversi.weights");
            Arc::new(Weights::from_bytes(bytes).expect("the embedded weights are sound"))
        });
        EMBEDDED.clone()
    }

    pub fn read(path: &Path) -> Result<Self, FormatError> {
        Self::from_bytes(&FORMAT.read(path)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let (layout, payload) = FORMAT.unwrap(bytes)?;
        if layout != LAYOUT {
            return Err(FormatError::Layout(layout.to_owned()));
        }
        let count = SETS * SHARING.weights;
        let mut values = Vec::with_capacity(count + 1);
        DeflateDecoder::new(payload).take(count as u64 + 1).read_to_end(&mut values)?;
        if values.len() != count {
            return Err(FormatError::Damaged("it has the wrong number of weights"));
        }
        Ok(Self::new(bytemuck::cast_vec(values)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        let payload = encoder.write_all(bytemuck::cast_slice(&self.values)).and_then(|()| encoder.finish());
        FORMAT.wrap(LAYOUT, &payload.expect("a vector takes any bytes"))
    }

    pub fn values(&self) -> &[i8] {
        &self.values
    }

    /// The weights for positions with this many empty squares.
    #[inline(always)]
    pub fn phase(&self, empties: u32) -> Phase<'_> {
        let table = self.tables[empties as usize].get_or_init(|| self.make_table(empties));
        Phase { indexer: &self.indexer, table }
    }

    /// In eighths of a disc. `mobility` is the number of moves of the mover and of the opponent.
    #[inline(always)]
    pub fn evaluate(&self, board: Board, mobility: [u32; 2]) -> i32 {
        self.phase(board.empty_count()).sum(&self.indexer.indices(board), mobility)
    }

    #[cold]
    fn make_table(&self, empties: u32) -> Box<Table<i8>> {
        const WHOLE: i16 = KNOT_SPACING as i16;
        let mut sums = vec![0i16; SHARING.weights];
        for (set, share) in blend(empties) {
            let parts = (share * f32::from(WHOLE)) as i16;
            for (sum, &value) in sums.iter_mut().zip(&self.values[set * SHARING.weights..]) {
                *sum = sum.wrapping_add(parts.wrapping_mul(value.into()));
            }
        }
        // Halves round away from zero, so that rounding favours neither side.
        let round = |sum: &i16| ((sum + sum.signum() * (WHOLE / 2)) / WHOLE).clamp(-127, 127) as i8;
        let blended: Vec<i8> = sums.iter().map(round).collect();
        let mut table = new_table();
        for (entry, &weight) in table.iter_mut().zip(&SHARING.weight_of_entry) {
            *entry = blended[weight as usize];
        }
        table
    }
}
