//! Reversi in a tree. The tree holds the squares played, and a pass after each move that forces one.
//! Set-up stones at the root stand in for the usual start.

use crate::game::{Point, Setup, Side, Size};
use crate::record::{self, GameRecord, NodeId};
use crate::reversi::{self, Game, IllegalMove, Position, Square};
use crate::round::{Reason, Terms};
use crate::web::wire::{Board, Code, GameEnd, Line, Move, PlacedStone, Refusal, Variant};

fn size() -> Size {
    Terms::reversi().size
}

pub fn played_point(played: reversi::Move) -> Option<Point> {
    match played {
        reversi::Move::Place(square) => Some(Point::from(square)),
        reversi::Move::Pass => None,
    }
}

fn square_of(point: Point) -> Result<Square, Refusal> {
    Square::from_point(point).ok_or_else(|| Code::OffBoard.because("that is off the board").at(Some(point)))
}

fn move_of(point: Option<Point>) -> Result<reversi::Move, Refusal> {
    point.map_or(Ok(reversi::Move::Pass), |point| square_of(point).map(reversi::Move::Place))
}

fn position_of(discs: impl IntoIterator<Item = (Point, Option<Side>)>, to_move: Side) -> Position {
    let discs = discs.into_iter().filter_map(|(point, side)| Some((square_of(point).ok()?, side?)));
    Position::from_discs(discs, to_move)
}

/// A record that holds just this line, once it is found legal. The line may leave its passes out.
pub fn to_record(line: &Line) -> Result<GameRecord, Refusal> {
    if line.size != size() {
        return Err(Code::Invalid.because("Reversi is played on 8x8"));
    }
    let mut game = Game::new(line.setup.as_ref().map_or(Ok(Position::START), set_up)?);
    for (number, &Move(point)) in (1..).zip(&line.moves) {
        let refused =
            |error: reversi::MoveError| Refusal { number: Some(number), ..refusal(error.reason, point) };
        game.follow(move_of(point)?).map_err(refused)?;
    }
    Ok(record_of(&game))
}

fn set_up(setup: &Setup) -> Result<Position, Refusal> {
    let mut discs: Vec<(Square, Side)> = Vec::new();
    for (side, points) in [(Side::Black, &setup.black), (Side::White, &setup.white)] {
        for &point in points {
            let square = square_of(point)?;
            if discs.iter().any(|&(taken, _)| taken == square) {
                return Err(Code::BadSetup.because(format!("{point} has two discs")).at(Some(point)));
            }
            discs.push((square, side));
        }
    }
    Ok(Position::from_discs(discs, setup.to_move))
}

pub fn record_of(game: &Game) -> GameRecord {
    let mut record = GameRecord::new(None, size());
    if *game.start() != Position::START {
        let notes = record.tree.notes_mut(NodeId::ROOT);
        for (square, side) in discs_of(game.start()) {
            notes.set_up(Point::from(square), Some(side));
        }
        notes.to_move = Some(game.start().to_move());
    }
    let mut node = NodeId::ROOT;
    for (&played, before) in game.moves().iter().zip(game.positions()) {
        node = record.tree.add(node, record::Move { side: before.to_move(), point: played_point(played) });
    }
    if game.position().must_pass() {
        record.tree.add(node, record::Move::pass(game.position().to_move()));
    }
    record
}

/// The terms for a game that starts at the end of a line, and the record that its tree starts as.
pub fn start_of_game(line: &Line) -> Result<(Terms, GameRecord), Refusal> {
    let record = to_record(line)?;
    let fixed_opening = line.moves.iter().filter_map(|played| played.0).collect();
    Ok((Terms { setup: line.setup.clone(), fixed_opening, passes: false, ..Terms::reversi() }, record))
}

/// The line to a node. Only legal moves get into a tree.
pub fn game_at(record: &GameRecord, node: NodeId) -> Game {
    let notes = record.tree.notes(NodeId::ROOT);
    let start =
        notes.to_move.map_or(Position::START, |to_move| position_of(notes.setup.iter().copied(), to_move));
    let mut game = Game::new(start);
    for played in record.tree.path(node).into_iter().filter_map(|step| record.tree.played(step)) {
        if !move_of(played.point).is_ok_and(|played| game.play(played).is_ok()) {
            break;
        }
    }
    game
}

pub fn position_at(record: &GameRecord, node: NodeId) -> Position {
    *game_at(record, node).position()
}

/// A legal move from a node, and whether the opponent must then pass.
pub fn judge(
    record: &GameRecord,
    node: NodeId,
    point: Option<Point>,
) -> Result<(record::Move, bool), Refusal> {
    let position = position_at(record, node);
    let next = position.after(move_of(point)?).map_err(|reason| refusal(reason, point))?;
    Ok((record::Move { side: position.to_move(), point }, next.must_pass()))
}

pub fn outcome_at(record: &GameRecord, node: NodeId) -> Option<GameEnd> {
    let position = position_at(record, node);
    position
        .is_over()
        .then(|| GameEnd { winner: leader(position.black_margin() as f32), reason: Reason::Discs })
}

pub fn leader(black_margin: f32) -> Option<Side> {
    (black_margin != 0.0).then_some(if black_margin > 0.0 { Side::Black } else { Side::White })
}

pub fn board_at(record: &GameRecord, node: NodeId) -> Board {
    let game = game_at(record, node);
    let (start, position) = (game.start(), game.position());
    let moves: Vec<_> = game.moves().iter().map(|&played| Move(played_point(played))).collect();
    let placed = |(square, side)| {
        let point = Point::from(square);
        let number = moves.iter().position(|played| played.0 == Some(point)).map(|index| index + 1);
        PlacedStone { point, side, number }
    };
    let points_of =
        |side| discs_of(start).filter(|disc| disc.1 == side).map(|disc| Point::from(disc.0)).collect();
    let setup = (*start != Position::START).then(|| Setup {
        black: points_of(Side::Black),
        white: points_of(Side::White),
        to_move: start.to_move(),
    });
    Board {
        stones: discs_of(position).map(placed).collect(),
        last: moves.iter().rev().find_map(|played| played.0),
        to_move: position.to_move(),
        over: position.is_over(),
        five: Vec::new(),
        forbidden: Vec::new(),
        pattern: None,
        legal: position.legal_squares().map(Point::from).collect(),
        line: Line { rule: Variant::Reversi, size: size(), setup, moves },
    }
}

fn discs_of(position: &Position) -> impl Iterator<Item = (Square, Side)> {
    Square::all().filter_map(|square| Some((square, position.disc(square)?)))
}

fn refusal(reason: IllegalMove, point: Option<Point>) -> Refusal {
    let code = match reason {
        IllegalMove::GameOver => Code::GameOver,
        IllegalMove::Taken => Code::Occupied,
        IllegalMove::NoFlip => Code::NoFlip,
        IllegalMove::FalsePass => Code::NoPass,
    };
    code.because(reason).at(point)
}
