//! Evaluation by table: every empty cell adds a weight for what each side would make there.

use bytemuck::{Pod, Zeroable};

use super::features::{Context, NEARNESS_COUNT, Nearness};
use super::simd::Scalar;
use super::{Doubt, Estimate, Evaluator, RatedMove, Score};
use crate::board::{Board, Combo, LineClass, Potential};
use crate::game::{Side, Size};

/// Weights by combination code, for the mover's own code and the enemy's.
pub type CodeWeights = [[i16; Combo::CODE_SPACE]; 2];

/// The weights of one [`Context`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ContextTables {
    /// In [`Tables::VALUE_SCALE`] parts of a score point. Code 0 has no weight.
    pub value: CodeWeights,
    pub policy: CodeWeights,
    pub nearness: [[i16; NEARNESS_COUNT]; 2],
    /// What having the move is worth, in score points.
    pub tempo: i16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tables(pub [ContextTables; Context::COUNT]);

impl Tables {
    pub const VALUE_SCALE: i32 = 16;

    /// Rough guesses, good enough to start self-play from nothing.
    pub fn hand_set() -> Box<Self> {
        const WORTH: [i32; LineClass::COUNT] = [0, 0, 1, 2, 5, 7, 9, 9, 18, 22, 16, 60, 90, 0];
        let mut tables: Box<Self> = bytemuck::zeroed_box();
        let first = &mut tables.0[0];
        for (code, lines) in Combo::all_lines().enumerate() {
            let worths = lines.map(|class| WORTH[class as usize]);
            let sum: i32 = worths.iter().sum();
            // Shapes that cross are worth more than their sum.
            let crossings = (sum * sum - worths.iter().map(|worth| worth * worth).sum::<i32>()) / 2;
            let worth = (sum * 8 + crossings * 2).min(1500);
            (first.value[0][code], first.value[1][code]) = ((worth * 3 / 2) as i16, -worth as i16);
            let urge = (worth as f32).sqrt() as i16;
            (first.policy[0][code], first.policy[1][code]) = (urge * 24, urge * 17);
        }
        for index in 0..NEARNESS_COUNT {
            let bonus = Nearness::distance(index).map_or(0, |distance| 90 - 15 * distance as i16);
            (first.nearness[0][index], first.nearness[1][index]) = (bonus, bonus / 2);
        }
        first.tempo = 30;
        let first = *first;
        tables.0.fill(first);
        tables
    }
}

pub struct TableEvaluator<'a> {
    /// By side to move.
    tables: [&'a ContextTables; 2],
    /// By ply, the sum over all cells for either side to move.
    sums: Vec<[i32; 2]>,
}

impl<'a> TableEvaluator<'a> {
    pub fn new(tables: &'a Tables, board: &Board) -> Self {
        let tables = Side::BOTH.map(|side| &tables.0[Context::new(board.rule(), side).index()]);
        let mut evaluator = Self { tables, sums: Vec::with_capacity(Size::MAX_AREA + 1) };
        let cells = || board.cells().iter().map(|cell| board.potential(cell));
        let sums = Side::BOTH.map(|side| cells().map(|potential| evaluator.worth(potential, side)).sum());
        evaluator.sums.push(sums);
        evaluator
    }

    #[inline(always)]
    fn worth(&self, potential: Potential, mover: Side) -> i32 {
        look_up(&self.tables[mover.index()].value, potential, mover)
    }

    #[inline(always)]
    fn current_sums(&self) -> [i32; 2] {
        *self.sums.last().expect("the set-up's sums are never removed")
    }
}

#[inline(always)]
pub(super) fn look_up(weights: &CodeWeights, potential: Potential, mover: Side) -> i32 {
    i32::from(weights[0][potential.combo(mover).code()])
        + i32::from(weights[1][potential.combo(!mover).code()])
}

impl Evaluator for TableEvaluator<'_> {
    type Kernels = Scalar;

    #[inline(always)]
    fn kernels(&self) -> Scalar {
        Scalar
    }

    fn played(&mut self, board: &Board) {
        let mut sums = self.current_sums();
        board.for_each_change(
            #[inline(always)]
            |old, new| {
                for side in Side::BOTH {
                    sums[side.index()] += self.worth(new, side) - self.worth(old, side);
                }
            },
        );
        self.sums.push(sums);
    }

    #[inline(always)]
    fn undone(&mut self, _board: &Board) {
        self.sums.pop();
    }

    #[inline(always)]
    fn evaluate(&mut self, board: &Board) -> Estimate {
        let mover = board.to_move().index();
        let points = self.current_sums()[mover] / Tables::VALUE_SCALE + i32::from(self.tables[mover].tempo);
        Estimate { score: Score::estimate(points), doubt: Doubt::USUAL }
    }

    fn rate_moves(&mut self, board: &Board, moves: &mut [RatedMove]) {
        let (tables, nearness) = (self.tables[board.to_move().index()], Nearness::new(board));
        for rated in moves {
            let [last, earlier] = nearness.of(rated.cell());
            let shape = look_up(&tables.policy, board.potential(rated.cell()), board.to_move());
            *rated = rated
                .raised(shape + i32::from(tables.nearness[0][last]) + i32::from(tables.nearness[1][earlier]));
        }
    }
}
