//! From sums by region to a score and to move ratings.

use super::accumulator::Accumulator;
use super::*;
use crate::board::Board;
use crate::eval::features::{Context, Nearness};
use crate::eval::simd::{Kernels, Sums};
use crate::eval::{Evaluator, RatedMove, Score};
use crate::game::Side;

const POLICY_SHIFT: u32 = (ROW_ONE * UNIT_ONE / RatedMove::PER_LOGIT as i32).ilog2();

pub struct NetworkEvaluator<'a, K> {
    kernels: K,
    /// By side to move.
    heads: [&'a Head; 2],
    views: [Accumulator<'a>; 2],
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
        Self { kernels, heads, views }
    }

    fn catch_up(&mut self, board: &Board, side: Side) {
        let (kernels, view) = (self.kernels, &mut self.views[side.index()]);
        kernels.run(
            #[inline(always)]
            || view.catch_up(kernels, board),
        );
    }

    #[inline(always)]
    fn trunk(&self, side: Side) -> [i16; HIDDEN_UNITS] {
        let (kernels, head) = (self.kernels, self.heads[side.index()]);
        let mut pooled = [0; POOLED_UNITS];
        let (by_kind, whole_board) = pooled.split_at_mut(REGION_KINDS * REGION_UNITS);
        for (Sums(sums), kind) in self.views[side.index()].sums().iter().zip(KIND_OF_REGION) {
            let units = narrow(kernels.dense(sums, &head.regions[kind]), 0);
            for (total, unit) in by_kind[kind * REGION_UNITS..][..REGION_UNITS].iter_mut().zip(units) {
                *total = unit.wrapping_add(*total);
            }
            for (total, &sum) in whole_board.iter_mut().zip(sums) {
                *total = (sum >> BOARD_DIVISOR.ilog2()).wrapping_add(*total);
            }
        }
        narrow(kernels.dense(&pooled, &head.trunk), 0)
    }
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

impl<K: Kernels> Evaluator for NetworkEvaluator<'_, K> {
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

    fn evaluate(&mut self, board: &Board) -> Score {
        let side = board.to_move();
        self.catch_up(board, side);
        let (kernels, head) = (self.kernels, self.heads[side.index()]);
        let logit = kernels.run(
            #[inline(always)]
            || {
                let hidden = narrow(kernels.dense(&self.trunk(side), &head.value_hidden), 0);
                let products = hidden
                    .iter()
                    .zip(&head.value)
                    .map(|(&unit, &weight)| i32::from(unit) * i32::from(weight));
                products.fold(head.value_bias[0], i32::wrapping_add)
            },
        );
        Score::estimate(logit / WEIGHT_ONE * Score::PER_LOGIT as i32 / UNIT_ONE)
    }

    fn rate_moves(&mut self, board: &Board, moves: &mut [RatedMove]) {
        let side = board.to_move();
        self.catch_up(board, side);
        let (kernels, head, view) = (self.kernels, self.heads[side.index()], &self.views[side.index()]);
        kernels.run(
            #[inline(always)]
            || {
                let vector = Sums(narrow(kernels.dense(&self.trunk(side), &head.policy), -UNIT_LIMIT));
                let nearness = Nearness::new(board);
                for rated in moves {
                    let [last, earlier] = nearness.of(rated.cell());
                    let shape = kernels.dot(view.activations(rated.cell()), &vector) >> POLICY_SHIFT;
                    *rated = rated.raised(
                        shape + i32::from(head.nearness[0][last]) + i32::from(head.nearness[1][earlier]),
                    );
                }
            },
        );
    }
}
