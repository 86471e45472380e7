//! The incremental evaluators against fresh ones, and a stored network against what it once said.

use fivefold::board::Board;
use fivefold::eval::network::NetworkEvaluator;
use fivefold::eval::simd::{Kernels, Scalar, Simd, Task};
use fivefold::eval::tables::TableEvaluator;
use fivefold::eval::{Estimate, Evaluator, RatedMove, Weights};
use fivefold::game::{Game, Point, Position, Rule, Size, Stone, parse_moves};

use crate::support::*;

fn opinion(evaluator: &mut impl Evaluator, board: &Board) -> (Estimate, Vec<RatedMove>) {
    let mut moves: Vec<_> = board.empty_cells().iter().map(|cell| RatedMove::new(cell, 0)).collect();
    evaluator.rate_moves(board, &mut moves);
    (evaluator.evaluate(board), moves)
}

fn mirrored(position: &Position, flip: impl Fn(Point) -> Point) -> Position {
    let mut image = Position { to_move: position.to_move, ..Position::empty(position.rule, position.size()) };
    position.grid.stones().for_each(|(point, stone)| image.grid.set(flip(point), Some(stone)));
    image
}

fn walk<E: Evaluator>(make: impl Fn(&Board) -> E) {
    let mut rng = fastrand::Rng::with_seed(6);
    for (rule, size) in Rule::ALL.into_iter().zip(["20", "9x13", "15", "22x8", "10"]) {
        let size: Size = size.parse().unwrap();
        let mut start = random_position(&mut rng, rule, size, 25, 0.5);
        start.grid.set(size.centre(), Some(Stone::Dead));
        let mut board = Board::new(&start);
        let (mut evaluator, mut positions, mut moves) = (make(&board), vec![start], Vec::new());
        for _ in 0..300 {
            if !moves.is_empty() && (board.empty_count() < 9 || rng.u8(..5) < 2) {
                board.undo();
                evaluator.undone(&board);
                moves.pop();
                positions.pop();
            } else {
                let cell = rng.choice(board.empty_cells().iter().collect::<Vec<_>>()).unwrap();
                board.play(cell);
                evaluator.played(&board);
                moves.push(cell.point());
                positions.push(after(positions.last().unwrap(), cell.point()));
            }
            match rng.u8(..4) {
                0 => evaluator.will_branch(&board),
                1 => {
                    let position = positions.last().unwrap();
                    let fresh = Board::new(position).with_history(&moves);
                    assert_eq!(opinion(&mut evaluator, &board), opinion(&mut make(&fresh), &fresh));
                    let symmetry = rng.choice(size.symmetries().collect::<Vec<_>>()).unwrap();
                    let image = Board::new(&mirrored(position, |point| symmetry.apply(point)));
                    assert_eq!(evaluator.evaluate(&board), make(&image).evaluate(&image));
                }
                _ => {}
            }
        }
    }
}

struct Walk(Weights);

impl Task for Walk {
    type Output = ();

    fn run(self, kernels: impl Kernels) {
        match &self.0 {
            Weights::Tables(tables) => walk(|board| TableEvaluator::new(tables, board)),
            Weights::Network(network) => walk(|board| NetworkEvaluator::new(kernels, network, board)),
        }
    }
}

#[test]
fn incremental_evaluation_equals_a_fresh_one_and_its_mirror_image() {
    let tables = Weights::from_bytes(include_bytes!("../../weights/tables.weights")).unwrap();
    for weights in [Weights::default(), tables] {
        Simd::default().dispatch(Walk(weights));
    }
}

#[test]
fn the_first_releases_network_keeps_its_opinions() {
    let weights = Weights::from_bytes(include_bytes!("../fixtures/training/released.weights")).unwrap();
    let Weights::Network(network) = &weights else { panic!("it is a network") };
    let moves = parse_moves("h8h9i9g7j10k11i8j8i10i7g8f8h10k10").unwrap();
    // The score, the doubt and the sum of every move's rating, for both sides under each rule.
    let mut opinions = Vec::new();
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro] {
        for stones in [13, 14] {
            let game = Game::from_moves(rule, Size::STANDARD, &moves[..stones]).unwrap();
            let board = Board::new(game.position()).with_history(game.moves());
            let (estimate, rated) = opinion(&mut NetworkEvaluator::new(Scalar, network, &board), &board);
            let ratings: i32 = rated.iter().map(|rated| rated.rating()).sum();
            opinions.push((estimate.score.value(), estimate.doubt.points(), ratings));
        }
    }
    let expected = [
        (-32, 248, -210406),
        (14, 152, -322296),
        (-42, 248, -230576),
        (-13, 144, -351521),
        (48, 232, -219703),
        (-60, 160, -343192),
        (68, 112, -182662),
        (-146, 72, -319703),
    ];
    assert_eq!(opinions, expected);
}
