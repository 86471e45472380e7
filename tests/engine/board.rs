//! The incremental board against recomputation, the referee and brute force.

use std::collections::BTreeSet;

use fivefold::board::{Board, Cell, Direction, FOLLOW_UPS, LineClass, Threat};
use fivefold::game::{Position, Rule, Side, Size, Stone, referee};

use crate::support::*;

fn assert_same(board: &Board, position: &Position) {
    let fresh = Board::new(position);
    assert_eq!((board.hash(), board.empty_cells()), (fresh.hash(), fresh.empty_cells()));
    for cell in (0..Cell::COUNT).map(Cell::from_index) {
        assert_eq!(board.potential(cell), fresh.potential(cell));
    }
    for side in Side::BOTH {
        let cells_with = |test: &dyn Fn(Threat) -> bool| -> Vec<Cell> {
            fresh.cells().iter().filter(|&cell| test(fresh.threat(side, cell))).collect()
        };
        assert!(board.fours(side).iter().eq(cells_with(&|threat| threat >= Threat::Four)));
        assert!(board.forcing(side).iter().eq(cells_with(&|threat| threat >= Threat::Three)));
        let is_promising = |&cell: &Cell| {
            let classes = Direction::ALL.map(|direction| fresh.potential(cell).class(side, direction));
            classes.iter().filter(|&&class| class >= LineClass::OpenTwo).count() >= 2
        };
        assert!(
            board
                .promising(side)
                .iter()
                .eq(cells_with(&|threat| threat == Threat::None).into_iter().filter(is_promising))
        );
        for threat in
            [Threat::DoubleThree, Threat::Four, Threat::FourThree, Threat::WinningFour, Threat::Five]
        {
            assert_eq!(board.count(side, threat), cells_with(&|other| other == threat).len());
        }
    }
}

#[test]
fn make_and_undo_equal_a_full_recomputation() {
    let mut rng = fastrand::Rng::with_seed(1);
    for rule in Rule::ALL {
        for size in ["5", "9x6", "15", "22", "7x22"].map(|text| text.parse::<Size>().unwrap()) {
            let mut start = random_position(&mut rng, rule, size, size.area() / 4, 0.5);
            start.grid.set(size.centre(), Some(Stone::Dead));
            let mut board = Board::new(&start);
            let mut history = vec![start];
            for _ in 0..300 {
                let position = history.last().unwrap();
                match rng.choice(position.grid.empty_points().collect::<Vec<_>>()) {
                    Some(point) if history.len() == 1 || rng.u8(..4) > 0 => {
                        board.play(point.into());
                        history.push(after(position, point));
                    }
                    _ => {
                        board.undo();
                        history.pop();
                    }
                }
                assert_same(&board, history.last().unwrap());
            }
        }
    }
}

/// The steps along a line to the empty cells whose stone would lift the mover's class at `cell` to the next threat.
fn steps_to_follow_ups(board: &mut Board, cell: Cell, direction: Direction) -> Vec<i32> {
    use LineClass::*;
    let side = board.to_move();
    let next_threat = match board.potential(cell).class(side, direction) {
        OpenTwo | WideTwo | WidestTwo => OpenThree,
        ClosedThree | OpenThree | WideThree => ClosedFour,
        ClosedFour | OpenFour => Five,
        _ => return Vec::new(),
    };
    let mut found = Vec::new();
    for steps in (-5..=5).filter(|&steps| steps != 0) {
        if board.is_empty(cell.along(direction, steps)) {
            board.play(cell.along(direction, steps));
            if board.potential(cell).class(side, direction) >= next_threat {
                found.push(steps);
            }
            board.undo();
        }
    }
    found
}

#[test]
fn follow_ups_are_the_cells_that_make_the_next_threat() {
    let (mut rng, mut by_count) = (fastrand::Rng::with_seed(3), [0; FOLLOW_UPS + 1]);
    for rule in Rule::ALL {
        for _ in 0..20 {
            let stones = rng.usize(20..90);
            let mut board = Board::new(&random_position(&mut rng, rule, Size::STANDARD, stones, 0.5));
            for cell in board.empty_cells().iter() {
                for direction in Direction::ALL {
                    let mut steps = steps_to_follow_ups(&mut board, cell, direction);
                    by_count[steps.len()] += 1;
                    if steps.is_empty() {
                        steps.push(0);
                    }
                    let expected: BTreeSet<_> =
                        steps.iter().map(|&steps| cell.along(direction, steps)).collect();
                    assert_eq!(BTreeSet::from(board.follow_ups(board.to_move(), cell, direction)), expected);
                }
            }
        }
    }
    assert!(by_count.iter().all(|&count| count > 10), "{by_count:?}");
}

#[test]
fn wins_and_fouls_equal_the_referee() {
    let mut rng = fastrand::Rng::with_seed(2);
    let (mut wins, mut fouls, mut false_alarms) = (0, 0, 0);
    for rule in Rule::ALL {
        for _ in 0..if rule == Rule::Renju { 3000 } else { 400 } {
            let size = Size::new(rng.i64(5..=22), rng.i64(5..=22)).unwrap();
            let (stones, black_share) =
                (rng.usize(size.area() / 4..size.area() * 3 / 4), 0.2 + 0.7 * rng.f32());
            let position = random_position(&mut rng, rule, size, stones, black_share);
            let board = Board::new(&position);
            for (point, side) in position.grid.empty_points().flat_map(|p| Side::BOTH.map(|side| (p, side))) {
                let is_win = referee::winning_line(&position.grid, rule, side, point).is_some();
                let is_foul = referee::foul(&position.grid, rule, side, point).is_some();
                assert_eq!(
                    board.threat(side, point.into()) == Threat::Five,
                    is_win,
                    "{side} {point} {position:?}"
                );
                assert_eq!(board.is_foul(side, point.into()), is_foul, "{side} {point} {position:?}");
                wins += usize::from(is_win);
                fouls += usize::from(is_foul);
                false_alarms += usize::from(!is_foul && board.potential(point.into()).combo(side).may_foul());
            }
        }
    }
    assert!(wins > 1000 && fouls > 1000 && false_alarms > 100, "{wins} {fouls} {false_alarms}");
}

#[test]
fn quick_wins_and_forced_replies_survive_brute_force() {
    let mut rng = fastrand::Rng::with_seed(3);
    for rule in Rule::ALL {
        let (mut long_wins, mut omissions) = (0, 0);
        while long_wins < 15 || omissions < 150 {
            let size = Size::new(rng.i64(7..=8), 7).unwrap();
            let (stones, black_share) = (rng.usize(22..32), 0.3 + 0.4 * rng.f32());
            let position = random_position(&mut rng, rule, size, stones, black_share);
            let board = Board::new(&position);
            if let Some(win) = board.quick_win() {
                if win.plies == 3 || win.plies == 5 && long_wins < 15 {
                    assert!(position.foul(win.cell.point()).is_none());
                    assert!(
                        loses_by_brute_force(&after(&position, win.cell.point()), win.plies - 1),
                        "{position:?}"
                    );
                    long_wins += usize::from(win.plies == 5);
                }
            } else if let Some(replies) = board.forced_replies() {
                for point in position.legal_moves().filter(|&point| !replies.contains(point.into())) {
                    // Quick wins are checked above, so one stands in for brute force here.
                    assert!(
                        Board::new(&after(&position, point)).quick_win().is_some(),
                        "{point} {position:?}"
                    );
                    omissions += 1;
                }
            }
        }
    }
}
