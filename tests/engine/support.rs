use std::path::Path;

use fivefold::game::{Game, Point, Position, Rule, Size, parse_moves};

/// A file of public test data, or `None` with a note when the folder is absent.
pub fn shared_data(name: &str) -> Option<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name);
    let text = std::fs::read_to_string(path).ok();
    if text.is_none() {
        // Written directly, so that the harness does not capture it.
        std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped: no ../shared/data/{name}\n").as_bytes(),
        )
        .unwrap();
    }
    text
}

pub fn point(text: &str) -> Point {
    text.parse().unwrap()
}

pub fn game(rule: Rule, moves: &str) -> Game {
    Game::from_moves(rule, Size::STANDARD, &parse_moves(moves).unwrap()).unwrap()
}

/// A position with up to `stones` stones in which nobody has won, `black_share` of them black.
pub fn random_position(
    rng: &mut fastrand::Rng,
    rule: Rule,
    size: Size,
    stones: usize,
    black_share: f32,
) -> Position {
    use fivefold::game::Side;
    let mut position = Position::empty(rule, size);
    let mut points: Vec<Point> = size.points().collect();
    rng.shuffle(&mut points);
    for &point in points.iter().take(stones) {
        position.to_move = if rng.f32() < black_share { Side::Black } else { Side::White };
        if position.winning_line(point).is_none() && position.foul(point).is_none() {
            position.place(point);
        }
    }
    position.to_move = Side::BOTH[rng.usize(..2)];
    position
}

/// Whether the side to move can force a win within `plies`, trying every move under the referee.
pub fn wins_by_brute_force(position: &Position, plies: usize) -> bool {
    let moves: Vec<Point> = position.legal_moves().collect();
    moves.iter().any(|&point| position.winning_line(point).is_some())
        || plies >= 3 && moves.iter().any(|&point| loses_by_brute_force(&after(position, point), plies - 1))
}

pub fn loses_by_brute_force(position: &Position, plies: usize) -> bool {
    let moves: Vec<Point> = position.legal_moves().collect();
    !position.grid.is_full()
        && moves.iter().all(|&point| position.winning_line(point).is_none())
        && moves.iter().all(|&point| wins_by_brute_force(&after(position, point), plies - 1))
}

pub fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.place(point);
    next
}
