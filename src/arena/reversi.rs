//! Between a round's points, and the games that Reversi's protocols and files are written from.

use anyhow::{Context, Result};

use crate::game::Point;
use crate::reversi::{Game, Move, Square};
use crate::round::{Action, Round};

/// The game of these moves, with the passes that they leave out.
pub fn game_of(points: impl IntoIterator<Item = Point>) -> Result<Game> {
    let mut game = Game::default();
    for point in points {
        game.place(Square::from_point(point).with_context(|| format!("{point} is off the board"))?)?;
    }
    Ok(game)
}

pub fn game_in(round: &Round) -> Game {
    let plies = round.play().plies();
    let mut game = game_of(plies.iter().filter_map(|ply| ply.point)).expect("the round checked its moves");
    if plies.last().is_some_and(|ply| ply.point.is_none()) {
        game.play(Move::Pass).expect("the round checked the pass");
    }
    game
}

/// The discs placed in a game, in order.
pub fn points_of(game: &Game) -> Vec<Point> {
    game.moves().iter().filter_map(|&played| action_of(played).point()).collect()
}

pub fn action_of(played: Move) -> Action {
    match played {
        Move::Place(square) => Action::Place { point: square.into() },
        Move::Pass => Action::Pass,
    }
}
