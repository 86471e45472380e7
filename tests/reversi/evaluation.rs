use fastrand::Rng;
use fivefold::reversi::eval::patterns::SHARING;
use fivefold::reversi::eval::{SETS, Weights};
use fivefold::reversi::kernels::{Kernels, Scalar};
use fivefold::reversi::{Evaluation, Position, Score, Square, Squares};

use crate::support::*;

fn random_weights() -> Weights {
    let mut rng = Rng::with_seed(3);
    Weights::new((0..SETS * SHARING.weights).map(|_| rng.i8(-9..=9)).collect())
}

fn image(position: &Position, transform: fn(u8, u8) -> (u8, u8)) -> Position {
    let moved = |square: Square| {
        let (x, y) = transform(square.x(), square.y());
        Some((Square::new(x, y)?, position.disc(square)?))
    };
    Position::from_discs(Square::all().filter_map(moved), position.to_move())
}

#[test]
fn scores_ignore_symmetry_and_match_when_updated_from_the_parent() {
    let mut rng = Rng::with_seed(4);
    for evaluation in [Evaluation::Classic, Evaluation::Patterns(random_weights().into())] {
        for position in (0..1300).map(|index| random_position(&mut rng, index % 65)) {
            let board = position.board();
            for transform in [|x, y| (y, x), |x, y| (7 - x, y)] {
                let other = image(&position, transform).board();
                assert_eq!(
                    evaluation.evaluate(Scalar, other),
                    evaluation.evaluate(Scalar, board),
                    "{position}"
                );
            }
            for (square, child) in Squares(Scalar.moves(board)).zip(children(board)) {
                let updated = evaluation.siblings(board).evaluate(Scalar, square, child, Scalar.moves(child));
                assert_eq!(updated, evaluation.evaluate(Scalar, child), "{square} in {position}");
            }
        }
        assert_eq!(evaluation.evaluate(Scalar, game(WIPEOUT).position().board()), -Score::WIPEOUT);
    }
}

#[test]
fn the_trained_weights_foresee_results_better_than_the_classic_terms() {
    let mut rng = Rng::with_seed(5);
    let boards: Vec<_> = (0..200).map(|_| random_game(&mut rng, 9).position().board()).collect();
    let error = |evaluation: Evaluation| {
        let miss =
            |&board| (evaluation.evaluate(Scalar, board).discs() - plain_result(board, -64, 64) as f32).abs();
        boards.iter().map(miss).sum::<f32>() / boards.len() as f32
    };
    let (trained, classic) = (error(Evaluation::default()), error(Evaluation::Classic));
    assert!(trained < 8.0 && trained < classic * 0.85, "{trained} and {classic}");
}

#[test]
fn a_lead_means_more_as_the_board_fills() {
    let lead = Score::from_discs(4);
    assert_eq!(Score::default().win_chance(30), 0.5);
    assert!(0.5 < lead.win_chance(40) && lead.win_chance(40) < lead.win_chance(15));
    assert!(lead.win_chance(0) > 0.999 && (-lead).win_chance(0) < 0.001);
}

#[test]
fn a_weights_file_reads_back_and_a_bad_one_is_refused() {
    let weights = random_weights();
    let bytes = weights.to_bytes();
    assert!(Weights::from_bytes(&bytes).unwrap().values() == weights.values());

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.weights");
    let refuses = |bytes: &[u8], words: &str| {
        std::fs::write(&path, bytes).unwrap();
        run(&["analyse", "--depth", "1", "--weights", path.to_str().unwrap()], "").fails_with(words);
    };
    refuses(&bytes[..bytes.len() - 1], "bad.weights: damaged");
    refuses(b"fivefold weights 1 tables\n", "not a Fivefold reversi-weights file");
    let version = "fivefold reversi-weights ".len();
    refuses(&[&bytes[..version], b"2", &bytes[version + 1..]].concat(), "format version 2");
}
