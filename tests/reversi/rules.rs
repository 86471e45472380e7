use fastrand::Rng;
use fivefold::game::{Grid, Point, Side, reversi as literal};
use fivefold::reversi::kernels::lines::count_last_flips;
use fivefold::reversi::kernels::{Kernels, Simd, Task};
use fivefold::reversi::perft::perft;
use fivefold::reversi::stability::stable_discs;
use fivefold::reversi::{Board, IllegalMove, Move, Position, Square, Squares};

use crate::support::*;

/// As published by Aart Bik.
const PERFT: [u64; 12] =
    [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800, 1939886636];

#[test]
fn perft_gives_the_published_counts() {
    let expected: String = (1..).zip(PERFT).map(|(depth, count)| format!("{depth} {count}\n")).collect();
    assert_eq!(run(&["perft", "12"], "").success(), expected);
    assert_eq!(perft(Board::START, 10, Simd::Scalar), PERFT[9]);
}

fn grid_of(position: &Position) -> Grid {
    let mut grid = Grid::new(literal::size());
    Square::all().for_each(|square| grid.set(square.into(), position.disc(square).map(Into::into)));
    grid
}

fn set_of(points: impl IntoIterator<Item = Point>) -> u64 {
    points.into_iter().map(|point| Square::from_point(point).unwrap().bit()).sum()
}

struct CompareWithLiteral(Position);

impl Task for CompareWithLiteral {
    type Output = ();

    fn run(self, kernels: impl Kernels) {
        let (board, grid, side) = (self.0.board(), grid_of(&self.0), self.0.to_move());
        assert_eq!(kernels.moves(board), set_of(literal::moves(&grid, side)), "{}", self.0);
        for square in Squares(board.empty()) {
            let flips = set_of(literal::flips(&grid, side, square.into()));
            assert_eq!(kernels.flips(board, square), flips, "{square} in {}", self.0);
            if board.empty_count() == 1 {
                assert_eq!(count_last_flips(board.own, square), flips.count_ones() as i32);
            }
        }
    }
}

#[test]
fn both_move_generators_agree_with_the_literal_rules() {
    let mut rng = Rng::with_seed(1);
    let mut positions: Vec<Position> =
        (0..60).flat_map(|_| random_game(&mut rng, 0).positions().to_vec()).collect();
    positions.extend((0..6500).map(|index| random_position(&mut rng, index % 65)));
    positions.extend((0..4000).map(|_| random_position(&mut rng, 1)));
    for position in positions {
        assert_eq!(Position::from_grid(&grid_of(&position), position.to_move()), position);
        Simd::Scalar.dispatch(CompareWithLiteral(position));
        Simd::default().dispatch(CompareWithLiteral(position));
    }
    assert_eq!(Position::from_grid(&literal::start(), Side::Black), Position::START);
}

#[test]
fn each_illegal_move_has_its_reason() {
    let after = |moves: &str, played: &str| game(moves).position().after(played.parse().unwrap()).map(drop);
    assert_eq!(after("", "f5"), Ok(()));
    assert_eq!(after("", "a1"), Err(IllegalMove::NoFlip));
    assert_eq!(after("", "d4"), Err(IllegalMove::Taken));
    assert_eq!(after("", "pa"), Err(IllegalMove::FalsePass));
    assert_eq!(after(BEFORE_PASS, "pa"), Ok(()));
    assert_eq!(after(WIPEOUT, "pa"), Err(IllegalMove::GameOver));
    assert_eq!(game(WIPEOUT).position().black_margin(), 64);

    let mut game = game(BEFORE_PASS);
    assert!(game.place(square("h8")).is_err());
    assert_eq!(game.moves().len(), 8, "a refused move leaves no pass behind");
    game.place(square("e3")).unwrap();
    assert_eq!(game.moves()[8..], [Move::Pass, Move::Place(square("e3"))]);
}

/// The mover's discs that some order of moves turns, with either side free to move at any time.
fn turnable(board: Board) -> u64 {
    let next = children(board).map(Board::passed).chain(children(board.passed()));
    next.fold(0, |turned, next| turned | turnable(next) | next.other) & board.own
}

#[test]
fn stable_discs_are_never_turned() {
    let mut rng = Rng::with_seed(2);
    let (mut found, mut possible) = (0, 0);
    for index in 0..600 {
        let board = random_position(&mut rng, index % 6).board();
        let (stable, safe) = (stable_discs(board), board.own & !turnable(board));
        assert_eq!(stable & !safe, 0, "{board:?}");
        (found, possible) = (found + stable.count_ones(), possible + safe.count_ones());
    }
    assert!(found > possible * 3 / 4, "only {found} of {possible} were found");
    let corner: u64 = ["a1", "b1", "c1", "a2", "b2"].map(|name| square(name).bit()).iter().sum();
    assert_eq!(stable_discs(Board { own: corner | square("e1").bit(), other: 0 }), corner);
}

#[test]
fn the_first_moves_are_one_position_under_symmetry() {
    let canonical = |moves| game(moves).position().board().canonical();
    assert!(["d3", "c4", "e6"].iter().all(|moves| canonical(moves) == canonical("f5")));
    assert_ne!(canonical("f5d6"), canonical("f5f4"));
}
