//! The trainer's floats against finite differences, and against the engine's integers.

use super::factors::{FIRST_COMBO_ROW, USED_ROW_COUNT, head_rows};
use super::floats::FloatRow;
use super::loss::Loss;
use super::model::head_mut;
use super::optimiser::Optimiser;
use super::samples::Sample;
use super::{Model, NetworkModel, TablesModel};
use crate::board::{Board, Cell};
use crate::eval::features::Context;
use crate::eval::network::NetworkEvaluator;
use crate::eval::simd::{Kernels, Simd, Task};
use crate::eval::tables::TableEvaluator;
use crate::eval::{Doubt, Estimate, Evaluator, RatedMove, Score, Weights};
use crate::game::{Position, Rule, Size};

fn random_rows<M: Model>(rng: &mut fastrand::Rng) -> Vec<FloatRow> {
    let mut rows = M::fresh_rows(rng);
    for (index, row) in rows.iter_mut().enumerate() {
        row.0.iter_mut().for_each(|weight| *weight += 0.1 * (rng.f32() - 0.5));
        M::settle(index, row);
    }
    rows
}

fn random_cell(rng: &mut fastrand::Rng, board: &Board) -> Cell {
    rng.choice(board.empty_cells().iter().collect::<Vec<_>>()).unwrap()
}

fn learn<M: Model>(sample: &Sample, rows: &[FloatRow], gradient: &mut [FloatRow]) -> f64 {
    let mut loss = Loss::default();
    M::default().learn(sample, rows, gradient, &mut loss);
    loss.total()
}

fn check_slopes<M: Model>() {
    const STEP: f32 = 0.002;
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut rows = random_rows::<M>(rng);
    let mut board = Board::new(&Position::empty(Rule::Renju, Size::new(8, 7).unwrap()));
    (0..7).for_each(|_| board.play(random_cell(rng, &board)));
    // The doubt's target is not learnt through; a forced win pins it at its cap.
    let sample = Sample::new(&board, 0.8, Score::win_in(9), random_cell(rng, &board));
    assert!(sample.best.is_some());
    let (mut gradient, mut spare) =
        (vec![FloatRow::ZERO; USED_ROW_COUNT], vec![FloatRow::ZERO; USED_ROW_COUNT]);
    learn::<M>(&sample, &rows, &mut gradient);
    let cell_rows = sample.cells.iter().flat_map(|cell| cell.rows(sample.context));
    let (mut checked, mut agreed) = (0, 0);
    // The tables' value is the one weight that is held at zero for code 0.
    let is_free = |&row: &usize| {
        row < FIRST_COMBO_ROW || !(row - FIRST_COMBO_ROW).is_multiple_of(crate::board::Combo::CODE_COUNT)
    };
    for row in cell_rows.filter(is_free).chain(head_rows(sample.context.index())) {
        for lane in [0, 1, rng.usize(2..32)] {
            let weight = rows[row].0[lane];
            let [above, below, _] = [STEP, -STEP, 0.0].map(|step| {
                rows[row].0[lane] = weight + step;
                learn::<M>(&sample, &rows, &mut spare)
            });
            let (measured, derived) = ((above - below) as f32 / (2.0 * STEP), gradient[row].0[lane]);
            if measured.abs().max(derived.abs()) > 0.003 {
                checked += 1;
                agreed += usize::from((measured - derived).abs() < 0.0005 + 0.05 * derived.abs());
            }
        }
    }
    // A step across a clipping corner measures neither side's slope.
    assert!(checked > 50 && agreed * 100 >= checked * 85, "{agreed} of {checked}");
}

#[test]
fn slopes_equal_finite_differences() {
    check_slopes::<NetworkModel>();
    check_slopes::<TablesModel>();
}

/// Walks a random tree, and compares the incremental integers with the floats at some of its nodes.
fn follow<M: Model>(rows: &[FloatRow], mut board: Board, mut evaluator: impl Evaluator) {
    let rng = &mut fastrand::Rng::with_seed(2);
    let mut gradient = vec![FloatRow::ZERO; USED_ROW_COUNT];
    let mut errors = Vec::new();
    for _ in 0..400 {
        if board.ply() > 0 && (board.empty_count() < 20 || rng.u8(..5) < 2) {
            board.undo();
            evaluator.undone(&board);
        } else {
            board.play(random_cell(rng, &board));
            evaluator.played(&board);
        }
        if rng.u8(..4) == 0 {
            evaluator.will_branch(&board);
        }
        if rng.u8(..3) > 0 {
            continue;
        }
        let best = random_cell(rng, &board);
        let sample = Sample::new(&board, 1.0, Score::DRAW, best);
        let mut moves: Vec<_> = board.cells().iter().map(|cell| RatedMove::new(cell, 0)).collect();
        evaluator.rate_moves(&board, &mut moves);
        let mut loss = Loss::default();
        let Estimate { score, doubt } = evaluator.evaluate(&board);
        loss.judge_value(&sample, score.value() as f32 / Score::PER_LOGIT);
        if M::NAME == NetworkModel::NAME {
            let trace = NetworkModel::default().forward(&sample, rows);
            let expected = Doubt::from_points((trace.doubt * Score::PER_LOGIT) as i32);
            assert!((doubt.points() - expected.points()).abs() <= 16, "{doubt:?} against {expected:?}");
            loss.judge_doubt(&sample, trace.value_logit, trace.doubt);
        }
        if let Some(best) = sample.best {
            let logit = |(rated, cell): (&RatedMove, &super::samples::SampleCell)| {
                if cell.is_option { rated.rating() as f32 / RatedMove::PER_LOGIT } else { f32::NEG_INFINITY }
            };
            loss.judge_policy(best, &mut moves.iter().zip(&sample.cells).map(logit).collect::<Vec<_>>());
        }
        let expected = learn::<M>(&sample, rows, &mut gradient);
        // Integers round at every layer: seldom by much, and on the whole by very little.
        let error = (loss.total() - expected).abs() / (2.0 + expected);
        assert!(error < 0.05, "{} against {expected}", loss.total());
        errors.push(error);
    }
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    assert!(mean < 0.005, "the mean error is {mean}");
}

struct FollowEveryRule<'a>(&'a [FloatRow], &'a Weights);

impl Task for FollowEveryRule<'_> {
    type Output = ();

    fn run(self, kernels: impl Kernels) {
        for (rule, size) in Rule::ALL.into_iter().zip(["15", "9x13", "11", "22x8", "10"]) {
            let board = Board::new(&Position::empty(rule, size.parse().unwrap()));
            match self.1 {
                Weights::Tables(tables) => {
                    follow::<TablesModel>(self.0, board.clone(), TableEvaluator::new(tables, &board))
                }
                Weights::Network(network) => follow::<NetworkModel>(
                    self.0,
                    board.clone(),
                    NetworkEvaluator::new(kernels, network, &board),
                ),
            }
        }
    }
}

fn check_export<M: Model>(rows: &[FloatRow]) {
    let weights = M::export(rows);
    Simd::default().dispatch(FollowEveryRule(rows, &weights));
    assert_eq!(M::export(&M::import(&weights).unwrap()).label(), weights.label());
}

#[test]
fn the_incremental_engine_equals_the_trainer() {
    check_export::<NetworkModel>(&NetworkModel::import(&Weights::default()).unwrap());
    check_export::<TablesModel>(&random_rows::<TablesModel>(&mut fastrand::Rng::with_seed(3)));
}

#[test]
fn conditioning_wakes_a_sleeping_unit_and_keeps_the_values() {
    const UNIT: usize = 3;
    let rng = &mut fastrand::Rng::with_seed(4);
    let mut rows = NetworkModel::import(&Weights::default()).unwrap();
    for context in 0..Context::COUNT {
        head_mut(&mut rows, context).trunk.iter_mut().for_each(|weights| weights[UNIT] = -0.1);
    }
    let sample = |_| {
        let mut board = Board::new(&Position::empty(Rule::Freestyle, Size::STANDARD));
        (0..rng.usize(4..40)).for_each(|_| board.play(random_cell(rng, &board)));
        Sample::new(&board, 0.5, Score::DRAW, random_cell(rng, &board))
    };
    let samples: Vec<Sample> = (0..300).map(sample).collect();
    let conditioned = Optimiser::<NetworkModel>::new(rows.clone(), &samples, 1).export();
    let [before, after] = [rows, NetworkModel::import(&conditioned).unwrap()].map(|rows| {
        samples.iter().map(|sample| NetworkModel::default().forward(sample, &rows)).collect::<Vec<_>>()
    });
    let [was_awake, is_awake] =
        [&before, &after].map(|traces| traces.iter().filter(|trace| trace.trunk[UNIT] > 0.0).count());
    assert!(was_awake == 0 && is_awake > 60, "awake in {was_awake}, then in {is_awake}");
    let change: f32 = before.iter().zip(&after).map(|(a, b)| (a.value_logit - b.value_logit).abs()).sum();
    assert!(change < 0.02 * samples.len() as f32, "the values moved by {change} logits in all");
}
