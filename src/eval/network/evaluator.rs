//! From sums by region to a score and to move ratings.

use super::accumulator::Accumulator;
use super::forcing::{Forcing, Summary, Units};
use super::inputs::situation;
use super::*;
use crate::board::{Board, Cell};
use crate::eval::features::{Context, Nearness};
use crate::eval::simd::{Kernels, Sums};
use crate::eval::{Doubt, Estimate, Evaluator, RatedMove, Score};
use crate::game::Side;

const POLICY_SHIFT: u32 = (ROW_ONE * UNIT_ONE / RatedMove::PER_LOGIT as i32).ilog2();
/// From a forcing cell's units to the head's.
const FORCING_SHIFT: u32 = (ROW_ONE * ROW_ONE / UNIT_ONE).ilog2();
const FORCING_POLICY_SHIFT: u32 = (UNIT_ONE * UNIT_ONE / RatedMove::PER_LOGIT as i32).ilog2();

type Trunk = [i16; TRUNK_UNITS];

pub struct NetworkEvaluator<'a, K> {
    kernels: K,
    /// By side to move.
    heads: [&'a Head; 2],
    views: [Accumulator<'a>; 2],
    /// By ply, a position's hash and its trunk: the policy often needs what the value just used.
    trunks: Vec<Option<(u64, Trunk)>>,
    /// Of the position that has `forcing_hash`.
    forcing: Forcing,
    forcing_hash: Option<u64>,
    /// What forcing cells add to their moves' ratings. All zero between two calls.
    forcing_ratings: Box<[i32; Cell::COUNT]>,
}

impl<'a, K: Kernels> NetworkEvaluator<'a, K> {
    /// `board` must be freshly set up.
    pub fn new(kernels: K, network: &'a Network, board: &Board) -> Self {
        let heads = Side::BOTH.map(|side| &network.heads[Context::new(board.rule(), side).index()]);
        let views = Side::BOTH.map(|side| {
            kernels.run(
                #[inline(always)]
                || Accumulator::new(kernels, network, board, side),
            )
        });
        Self {
            kernels,
            heads,
            views,
            trunks: vec![None; board.empty_count() + 1],
            forcing: Forcing::default(),
            forcing_hash: None,
            forcing_ratings: bytemuck::zeroed_box(),
        }
    }

    #[inline(always)]
    fn top(&self, board: &Board) -> &'a Top {
        &self.heads[board.to_move().index()].tops[situation(board)]
    }

    #[inline(never)]
    fn catch_up(&mut self, board: &Board, side: Side) {
        let (kernels, view) = (self.kernels, &mut self.views[side.index()]);
        kernels.run(
            #[inline(always)]
            || view.catch_up(kernels, board),
        );
    }

    /// The mover's view must have caught up.
    #[inline(never)]
    fn read_forcing_cells(&mut self, board: &Board) {
        if self.forcing_hash.replace(board.hash()) == Some(board.hash()) {
            return;
        }
        let side = board.to_move();
        let (kernels, head, view) = (self.kernels, self.heads[side.index()], &self.views[side.index()]);
        kernels.run(
            #[inline(always)]
            || self.forcing.refresh(kernels, head, view, board),
        );
    }

    /// Catches up, and runs the layers that the value and the policy share.
    #[inline(never)]
    fn trunk(&mut self, board: &Board) -> Trunk {
        let side = board.to_move();
        self.catch_up(board, side);
        if let Some((_, trunk)) = self.trunks[board.ply()].filter(|&(hash, _)| hash == board.hash()) {
            return trunk;
        }
        self.read_forcing_cells(board);
        let (kernels, head, view) = (self.kernels, self.heads[side.index()], &self.views[side.index()]);
        let top = self.top(board);
        let trunk = kernels.run(
            #[inline(always)]
            || narrow(kernels.dense(&pool(kernels, head, view, &self.forcing.summary), &top.trunk), 0),
        );
        self.trunks[board.ply()].insert((board.hash(), trunk)).1
    }
}

#[inline(always)]
fn pool(kernels: impl Kernels, head: &Head, view: &Accumulator, forcing: &Summary) -> [i16; POOLED_UNITS] {
    let regions = view.sums();
    let (mut by_kind, mut whole_board) = ([[0; REGION_UNITS]; REGION_KINDS], [0; CHANNELS]);
    for (Sums(sums), kind) in regions.iter().zip(KIND_OF_REGION) {
        by_kind[kind] = add_shifted(by_kind[kind], narrow(kernels.dense(sums, &head.regions[kind]), 0), 0);
    }
    for &Sums(sums) in regions {
        whole_board = add_shifted(whole_board, sums, BOARD_DIVISOR.ilog2());
    }
    let mut pooled = [0; POOLED_UNITS];
    pooled[..FIRST_BOARD_INPUT].copy_from_slice(by_kind.as_flattened());
    pooled[FIRST_BOARD_INPUT..FIRST_FORCING_INPUT].copy_from_slice(&whole_board);
    let inputs = pooled[FIRST_FORCING_INPUT..].as_chunks_mut().0;
    inputs[0] = forcing_inputs(&forcing.totals, FORCING_DIVISOR);
    inputs[1] = forcing_inputs(&forcing.totals_after_first_step, FORCING_DIVISOR);
    inputs[2] = forcing_inputs(&forcing.largest, 1);
    pooled
}

#[inline(always)]
fn forcing_inputs(by_owner: &[Units; 2], divisor: i32) -> [i16; 2 * FORCING_UNITS] {
    let mut inputs = [0; 2 * FORCING_UNITS];
    for (input, unit) in inputs.iter_mut().zip(by_owner.as_flattened()) {
        *input = (unit >> (FORCING_SHIFT + divisor.ilog2())).clamp(0, UNIT_LIMIT) as i16;
    }
    inputs
}

#[inline(always)]
fn forcing_rating(units: &Units, vector: &[i16; FORCING_UNITS]) -> i32 {
    let mut sum = 0;
    for i in 0..FORCING_UNITS {
        sum += (units[i] >> FORCING_SHIFT).min(UNIT_LIMIT) * i32::from(vector[i]);
    }
    sum >> FORCING_POLICY_SHIFT
}

#[inline(always)]
fn add_shifted<const N: usize>(mut totals: [i16; N], terms: [i16; N], shift: u32) -> [i16; N] {
    for i in 0..N {
        totals[i] = totals[i].wrapping_add(terms[i] >> shift);
    }
    totals
}

/// Scales a layer's sums back to units, and clips them.
#[inline(always)]
fn narrow<const N: usize>(sums: [i32; N], floor: i32) -> [i16; N] {
    let mut units = [0; N];
    for (unit, sum) in units.iter_mut().zip(sums) {
        *unit = (sum >> WEIGHT_ONE.ilog2()).clamp(floor, UNIT_LIMIT) as i16;
    }
    units
}

#[inline(always)]
fn gated<const N: usize>(mut units: [i16; N], gate: [i16; N]) -> [i16; N] {
    for i in 0..N {
        let product = (i32::from(units[i]) * i32::from(gate[i]) + UNIT_ONE / 2) >> UNIT_ONE.ilog2();
        units[i] = product.clamp(-UNIT_LIMIT, UNIT_LIMIT) as i16;
    }
    units
}

/// An output, from logits to score points.
#[inline(always)]
fn points(units: &[i16; HIDDEN_UNITS], weights: &[i16; HIDDEN_UNITS], bias: i32) -> i32 {
    let products = units.iter().zip(weights).map(|(&unit, &weight)| i32::from(unit) * i32::from(weight));
    products.fold(bias, i32::wrapping_add) / WEIGHT_ONE * Score::PER_LOGIT as i32 / UNIT_ONE
}

impl<K: Kernels> Evaluator for NetworkEvaluator<'_, K> {
    type Kernels = K;

    #[inline(always)]
    fn kernels(&self) -> K {
        self.kernels
    }

    #[inline(always)]
    fn played(&mut self, _board: &Board) {}

    #[inline(always)]
    fn undone(&mut self, board: &Board) {
        self.views.iter_mut().for_each(|view| view.note_undo(board));
    }

    /// Otherwise every child would apply the moves that led here over again.
    fn will_branch(&mut self, board: &Board) {
        self.catch_up(board, !board.to_move());
    }

    fn evaluate(&mut self, board: &Board) -> Estimate {
        let (kernels, trunk, top) = (self.kernels, self.trunk(board), self.top(board));
        kernels.run(
            #[inline(always)]
            || {
                let gate = narrow(kernels.dense(&trunk, &top.value_gate), -UNIT_LIMIT);
                let hidden = gated(narrow(kernels.dense(&trunk, &top.value_hidden), 0), gate);
                Estimate {
                    score: Score::estimate(points(&hidden, &top.value, top.biases[VALUE_BIAS])),
                    doubt: Doubt::from_points(points(&hidden, &top.doubt, top.biases[DOUBT_BIAS])),
                }
            },
        )
    }

    fn rate_moves(&mut self, board: &Board, moves: &mut [RatedMove]) {
        let (side, trunk) = (board.to_move(), self.trunk(board));
        self.read_forcing_cells(board);
        let (kernels, head, view) = (self.kernels, self.heads[side.index()], &self.views[side.index()]);
        let top = self.top(board);
        kernels.run(
            #[inline(always)]
            || {
                let by_owner = narrow(kernels.dense(&trunk, &top.policy_forcing), -UNIT_LIMIT);
                for forcing in &self.forcing.cells {
                    let vector = &by_owner.as_chunks().0[forcing.owner];
                    self.forcing_ratings[forcing.cell.index()] += forcing_rating(&forcing.units(), vector);
                }
                let vectors = [
                    Sums(narrow(kernels.dense(&trunk, &top.policy), -UNIT_LIMIT)),
                    Sums(narrow(kernels.dense(&trunk, &top.policy_around), -UNIT_LIMIT)),
                ];
                let nearness = Nearness::new(board);
                for rated in moves {
                    let cell = rated.cell();
                    let around = view.with_surroundings::<POLICY_REACH>(kernels, cell);
                    let shape = kernels.dot(&around, &vectors) >> POLICY_SHIFT;
                    let [last, earlier] = nearness.of(cell);
                    let place = i32::from(head.nearness[0][last]) + i32::from(head.nearness[1][earlier]);
                    *rated = rated.raised(shape + place + self.forcing_ratings[cell.index()]);
                }
                for forcing in &self.forcing.cells {
                    self.forcing_ratings[forcing.cell.index()] = 0;
                }
            },
        );
    }
}
