//! One game or study, and the positions at its nodes.

use super::tree::{Move, NodeId, Tree};
use crate::game::{Game, IllegalMove, Point, Position, Rule, Side, Size, Stone, referee};
use crate::record::error::RecordError;
use crate::round::Reason;

/// The facts of a game. Each is one line of text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub black: Option<String>,
    pub white: Option<String>,
    pub event: Option<String>,
    pub round: Option<String>,
    pub place: Option<String>,
    /// `2024-01-31` where the file allows.
    pub date: Option<String>,
    /// Such as `swap2` or `Soosyrv-8`, as the file spells it.
    pub opening_rule: Option<String>,
    pub result: Option<StatedResult>,
    /// More about the ending, in words.
    pub result_details: Option<String>,
}

/// How a file says that a game ended. Files name the winner by colour, where a round names a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatedResult {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl StatedResult {
    /// A result that comes without a reason.
    pub fn recorded(winner: Option<Side>) -> Self {
        Self { winner, reason: Reason::Recorded }
    }
}

/// In a record that was read, every point is on the board and every move is on an empty point.
/// Only [`GameRecord::game_at`] judges fives and fouls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// `None` if neither the file nor the user named one. The game is then judged as freestyle.
    pub rule: Option<Rule>,
    pub size: Size,
    pub info: Info,
    pub tree: Tree,
}

impl GameRecord {
    pub fn new(rule: Option<Rule>, size: Size) -> Self {
        Self { rule, size, info: Info::default(), tree: Tree::default() }
    }

    /// A game of alternating moves from the empty board.
    pub fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> Self {
        let mut record = Self::new(Some(rule), size);
        record.add_line(NodeId::ROOT, moves);
        record
    }

    /// A record that starts from set-up stones.
    pub fn from_position(position: &Position) -> Self {
        let mut record = Self::new(Some(position.rule), position.size());
        if *position != Position::empty(position.rule, position.size()) {
            let notes = record.tree.notes_mut(NodeId::ROOT);
            position.grid.stones().for_each(|(point, stone)| notes.set_up(point, stone.side()));
            notes.to_move = Some(position.to_move);
        }
        record
    }

    /// Adds alternating moves below a node, following those that are there, and gives the last node.
    pub fn add_line(&mut self, mut node: NodeId, moves: &[Point]) -> NodeId {
        let mut side = self.side_to_move(node);
        for &point in moves {
            node = self.tree.add(node, Move::at(side, point));
            side = !side;
        }
        node
    }

    /// The side that the node names, else the opponent of its move, else the side of the move that
    /// follows. At a root without any of these, white moves if black has more stones.
    pub fn side_to_move(&self, mut node: NodeId) -> Side {
        let tree = &self.tree;
        loop {
            let notes = tree.notes(node);
            let opponent = tree.played(node).map(|played| !played.side);
            let next_mover = || Some(tree.played(tree.first_child(node)?)?.side);
            if let Some(side) = notes.to_move.or(opponent).or_else(next_mover) {
                return side;
            }
            let Some(parent) = tree.parent(node) else {
                let count = |side| notes.setup.iter().filter(|entry| entry.1 == Some(side)).count();
                return if count(Side::Black) > count(Side::White) { Side::White } else { Side::Black };
            };
            node = parent;
        }
    }

    /// The stones at a node, with nothing judged.
    pub fn position_at(&self, node: NodeId) -> Position {
        let mut position = Position::empty(self.rule.unwrap_or_default(), self.size);
        for step in self.tree.path(node) {
            for &(point, side) in &self.tree.notes(step).setup {
                position.grid.set(point, side.map(Stone::from));
            }
            if let Some(Move { side, point: Some(point) }) = self.tree.played(step) {
                position.grid.set(point, Some(side.into()));
            }
        }
        position.to_move = self.side_to_move(node);
        position
    }

    /// Replays the line to a node under the referee. The game starts at the line's last set-up, and
    /// a move out of turn counts as following a pass.
    pub fn game_at(&self, node: NodeId) -> Result<Game, RecordError> {
        let mut game = Game::new(self.rule.unwrap_or_default(), self.size);
        let mut number = 0;
        for step in self.tree.path(node) {
            let setup = &self.tree.notes(step).setup;
            if !setup.is_empty() {
                game = set_up(game.position().clone(), setup)?;
            }
            let Some(played) = self.tree.played(step) else { continue };
            number += 1;
            if let Some(point) = played.point {
                give_turn(&mut game, played.side);
                game.play(point).map_err(|cause| IllegalMove { number, point, cause })?;
            }
        }
        give_turn(&mut game, self.side_to_move(node));
        Ok(game)
    }

    /// The main line under the referee: see [`GameRecord::game_at`].
    pub fn main_game(&self) -> Result<Game, RecordError> {
        self.game_at(self.tree.end_of_main_line())
    }

    /// How many moves of the main line were given to the players: those without a thinking time,
    /// in a game whose other moves have one.
    pub fn set_opening_length(&self) -> usize {
        self.tree.main_line().position(|(node, _)| self.tree.time(node).is_some()).unwrap_or(0)
    }
}

fn give_turn(game: &mut Game, side: Side) {
    if game.position().to_move != side {
        game.pass();
    }
}

fn set_up(mut position: Position, setup: &[(Point, Option<Side>)]) -> Result<Game, RecordError> {
    for &(point, side) in setup {
        position.grid.set(point, side.map(Stone::from));
    }
    for (point, stone) in position.grid.stones() {
        if let Some(side) = stone.side()
            && referee::winning_line(&position.grid, position.rule, side, point).is_some()
        {
            return Err(RecordError::SetupWon { point, side });
        }
    }
    Ok(Game::from_position(position))
}
