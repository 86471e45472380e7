//! The trainer's floats against finite differences, and against the engine's integers.

use fastrand::Rng;

use super::conditioning::Conditioning;
use super::learner::Learner;
use super::loss::Loss;
use super::optimiser::Optimiser;
use crate::board::{Board, Cell};
use crate::eval::network::inputs::SITUATIONS;
use crate::eval::network::{DOUBT_BIAS, FIRST_FORCING_INPUT, NetworkEvaluator, VALUE_BIAS};
use crate::eval::simd::Scalar;
use crate::eval::tables::TableEvaluator;
use crate::eval::{Doubt, Estimate, Evaluator, RatedMove, Score, Weights};
use crate::game::{Game, Position, Rule, Size, parse_moves};
use crate::train::data::{Sample, Target};
use crate::train::graph::{Gradient, Matrix, Parameters, Trace};
use crate::train::model::{Design, Model};

fn random_cell(rng: &mut Rng, board: &Board) -> Cell {
    rng.choice(board.empty_cells().iter().collect::<Vec<_>>()).unwrap()
}

fn random_sample(rng: &mut Rng, board: &Board) -> Sample {
    let moves = (0..3).map(|_| (random_cell(rng, board).point(), rng.f32() + 0.1)).collect();
    // A forced win pins the doubt's target, which is not learnt through, at its cap.
    Sample::new(board, Target { value: 0.8, searched_logit: 100.0, moves })
}

/// Both sides have forcing cells, and neither is forced.
fn small_board() -> Board {
    let moves = parse_moves("c3c5d3d5g7f1").unwrap();
    Board::new(Game::from_moves(Rule::Renju, Size::new(8, 7).unwrap(), &moves).unwrap().position())
}

fn random_model(design: Design, rng: &mut Rng) -> Model {
    let mut model = Model::fresh(design, 1);
    for matrix in [&mut model.weights.table, &mut model.weights.heads] {
        for weight in matrix.floats_mut() {
            *weight += 0.1 * (rng.f32() - 0.5);
        }
    }
    model
}

fn forward(model: &Model, sample: &Sample) -> Trace {
    let mut trace = Trace::default();
    model.graph.forward(&model.weights, sample, &mut trace);
    trace
}

/// The judgement and then the policy.
fn outputs(model: &Model, sample: &Sample) -> Vec<f32> {
    let values = &forward(model, sample).values[..];
    [values[model.judgement()].floats(), values[model.policy()].floats()].concat()
}

fn part(weights: &mut Parameters, is_table: bool) -> &mut Matrix {
    if is_table { &mut weights.table } else { &mut weights.heads }
}

/// Between its corners a model is all but linear in any one weight, so a difference gives the slope.
fn check_slopes(design: Design) {
    /// Ever shorter, until one stays clear of the corners.
    const STEPS: [f32; 3] = [1.0 / 1024.0, 1.0 / 4096.0, 1.0 / 16_384.0];
    let rng = &mut Rng::with_seed(1);
    let (mut model, sample) = (random_model(design, rng), random_sample(rng, &small_board()));
    let (mut trace, mut gradient) = (forward(&model, &sample), Gradient::new(&model.weights));
    trace.clear_slopes();
    let judgement = trace.slopes[..][model.judgement()].floats_mut();
    judgement.fill_with(|| rng.f32() - 0.5);
    let mut emphasis = judgement.to_vec();
    let policy = trace.slopes[..][model.policy()].floats_mut();
    for (slope, cell) in policy.iter_mut().zip(&sample.cells) {
        *slope = if cell.is_option { rng.f32() - 0.5 } else { 0.0 };
    }
    emphasis.extend_from_slice(policy);
    model.graph.backward(&model.weights, &sample, &mut trace, &mut gradient);

    let mut places = Vec::new();
    for row in sample.cells.iter().flat_map(|cell| sample.rows(cell)) {
        places.extend([0, 1, rng.usize(..model.weights.table.width())].map(|lane| (true, row, lane)));
    }
    places.extend((0..model.weights.heads.width()).step_by(13).map(|lane| (false, sample.context, lane)));
    // Many cells use the same row.
    places.sort_unstable();
    places.dedup();
    let (unmoved, mut checked) = (outputs(&model, &sample), 0);
    for (is_table, row, lane) in places {
        let weight = part(&mut model.weights, is_table).row(row)[lane];
        let derived = part(&mut gradient.slopes, is_table).row(row)[lane];
        let is_near = |measured: f32| (measured - derived).abs() <= 0.002 + 0.005 * derived.abs();
        let mut measure = |step: f32| {
            part(&mut model.weights, is_table).row_mut(row)[lane] = weight + step;
            let moved = outputs(&model, &sample);
            part(&mut model.weights, is_table).row_mut(row)[lane] = weight;
            (0..moved.len()).map(|i| (moved[i] - unmoved[i]) * emphasis[i] / step).sum::<f32>()
        };
        let is_right = STEPS.into_iter().any(|step| is_near(measure(step)) || is_near(measure(-step)));
        assert!(is_right, "{design}: {derived} for {} at {is_table} {row} {lane}", measure(STEPS[0]));
        checked += usize::from(derived.abs() > 0.02);
        assert!(!is_table || derived == 0.0 || gradient.is_used[row]);
    }
    assert!(checked > 100, "{design}: only {checked} slopes were large enough to tell");
}

#[test]
fn every_layers_slopes_equal_finite_differences() {
    check_slopes(Design::Tables);
    for shape in ["lines-32", "lines-64-regions-32-forcing-32-trunk-32-hidden-16", "mixing-3"] {
        check_slopes(Design::Network(shape.parse().unwrap()));
    }
}

#[test]
fn the_losses_slopes_equal_finite_differences() {
    const STEP: f32 = 0.01;
    let rng = &mut Rng::with_seed(2);
    let sample = random_sample(rng, &small_board());
    let judge = |outputs: &[f32]| {
        let (mut loss, mut slopes) = (Loss::default(), vec![0.0; outputs.len()]);
        slopes[0] = loss.judge_value(&sample, outputs[0]);
        slopes[1] = loss.judge_doubt(&sample, outputs[0], outputs[1]);
        loss.judge_policy(&sample, &outputs[2..], &mut slopes[2..]);
        (loss.mean() as f32, slopes)
    };
    let outputs: Vec<f32> = (0..2 + sample.cells.len()).map(|_| 4.0 * rng.f32() - 2.0).collect();
    for (index, derived) in judge(&outputs).1.into_iter().enumerate() {
        let [above, below] = [STEP, -STEP].map(|step| {
            let mut moved = outputs.clone();
            moved[index] += step;
            judge(&moved).0
        });
        let measured = (above - below) / (2.0 * STEP);
        assert!(
            (measured - derived).abs() < 3e-5 + 0.001 * derived.abs(),
            "{derived} for {measured} at {index}"
        );
    }
}

/// Walks a random tree, and compares the incremental integers with the floats at some of its nodes.
fn follow(model: &Model, mut board: Board, mut evaluator: impl Evaluator) {
    let (rng, mut errors) = (&mut Rng::with_seed(2), Vec::new());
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
        let (sample, mut loss) = (random_sample(rng, &board), Loss::default());
        let mut moves: Vec<_> = board.cells().iter().map(|cell| RatedMove::new(cell, 0)).collect();
        evaluator.rate_moves(&board, &mut moves);
        let logits: Vec<_> = moves.iter().map(|rated| rated.rating() as f32 / RatedMove::PER_LOGIT).collect();
        loss.judge_policy(&sample, &logits, &mut vec![0.0; logits.len()]);
        let Estimate { score, doubt } = evaluator.evaluate(&board);
        loss.judge_value(&sample, score.value() as f32 / Score::PER_LOGIT);
        if model.design() != Design::Tables {
            let floats = outputs(model, &sample);
            let expected = Doubt::from_points((floats[DOUBT_BIAS] * Score::PER_LOGIT) as i32);
            // In a lopsided position the units are large, and so is what the gate makes of their rounding.
            let allowed = 16 + score.value().abs() / 100;
            assert!((doubt.points() - expected.points()).abs() <= allowed, "{doubt:?} against {expected:?}");
            loss.judge_doubt(&sample, floats[VALUE_BIAS], floats[DOUBT_BIAS]);
        }
        let mut learner = Learner::default();
        learner.judge(model, &sample);
        // Integers round at every layer: seldom by much, and on the whole by very little.
        let error = (loss.mean() - learner.loss.mean()).abs() / (2.0 + learner.loss.mean());
        assert!(error < 0.05, "{loss} against {}", learner.loss);
        errors.push(error);
    }
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    assert!(mean < 0.005, "the mean error is {mean}");
}

#[test]
fn the_incremental_engine_equals_the_trainer() {
    for weights in
        [Weights::default(), random_model(Design::Tables, &mut Rng::with_seed(3)).export().unwrap()]
    {
        let model = Model::import(&weights);
        assert_eq!(model.label(), weights.label());
        for (rule, size) in Rule::ALL.into_iter().zip(["15", "9x13", "11", "22x8", "10"]) {
            let board = Board::new(&Position::empty(rule, size.parse().unwrap()));
            match &weights {
                Weights::Tables(tables) => follow(&model, board.clone(), TableEvaluator::new(tables, &board)),
                Weights::Network(network) => {
                    follow(&model, board.clone(), NetworkEvaluator::new(Scalar, network, &board))
                }
            }
        }
    }
}

#[test]
fn conditioning_wakes_a_sleeping_unit_and_keeps_the_outputs() {
    const UNIT: usize = 3;
    let (rng, mut model) = (&mut Rng::with_seed(4), Model::import(&Weights::default()));
    let trunk = model.dense_layers().swap_remove(5);
    for context in 0..model.weights.heads.row_count() {
        for situation in 0..SITUATIONS {
            trunk.group_in(model.weights.heads.row_mut(context), situation).1[UNIT] = -100.0;
        }
    }
    let mut samples = Vec::new();
    for _ in 0..300 {
        let mut board = Board::new(&Position::empty(Rule::Freestyle, Size::STANDARD));
        (0..rng.usize(4..40)).for_each(|_| board.play(random_cell(rng, &board)));
        samples.push(random_sample(rng, &board));
    }
    let times_awake = |model: &Model| {
        samples
            .iter()
            .filter(|sample| forward(model, sample).values[..][trunk.output].floats()[UNIT] > 0.0)
            .count()
    };
    let all_outputs =
        |model: &Model| samples.iter().flat_map(|sample| outputs(model, sample)).collect::<Vec<_>>();
    let (was_awake, before) = (times_awake(&model), all_outputs(&model));
    let mut optimiser = Optimiser::new(model, &samples, 1);
    optimiser.compose();
    let is_awake = times_awake(&optimiser.model);
    assert!(was_awake == 0 && is_awake > 60, "awake in {was_awake}, then in {is_awake}");
    for (before, after) in before.into_iter().zip(all_outputs(&optimiser.model)) {
        assert!((before - after).abs() < 0.001, "{before} became {after}");
    }
}

#[test]
fn conditioning_keeps_the_weights_for_inputs_that_its_positions_happen_to_lack() {
    let (rng, mut model) = (&mut Rng::with_seed(5), Model::import(&Weights::default()));
    // An empty board has no forcing cell, so the trunk's last inputs are all zero.
    let sample = random_sample(rng, &Board::new(&Position::empty(Rule::Freestyle, Size::STANDARD)));
    let trunk = model.dense_layers().swap_remove(5);
    let units = forward(&model, &sample).values[..][trunk.output].floats().to_vec();
    let (awake, width) = (units.iter().position(|&unit| unit > 0.0).unwrap(), trunk.layer.input.width);
    let for_forcing_cells = |model: &mut Model| {
        let (weights, _) = trunk.group_in(model.weights.heads.row_mut(0), 0);
        weights[awake * width..][FIRST_FORCING_INPUT..width].to_vec()
    };
    let before = for_forcing_cells(&mut model);
    Conditioning::prepare(&mut model, &[sample], 1);
    assert!(before.iter().any(|&weight| weight != 0.0));
    assert_eq!(for_forcing_cells(&mut model), before);
}
