//! The positions that show whether an engine has understood a command.

use super::probe::{Flaw, Probe};
use crate::game::{Point, Rule, Size, format_moves};

/// Black can make six at g8, and white threatens five at e3.
const BLACK_SIX: &str = "d8a3e8b3f8c3h8m13i8d3";
/// The same with the colours exchanged.
const WHITE_SIX: &str = "a3d8b3e8c3f8m13h8k13i8d3";
/// Black's five at i8 would be shut at both ends, and white threatens five at e3.
const SHUT_FIVE: &str = "e8d8f8j8g8a3h8b3m13c3k13d3";

/// How well an engine plays. The protocol asks only for legal moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Skill {
    BlocksFours,
    LegalMoves,
}

pub struct Puzzle {
    pub moves: String,
    /// The one right move and what it does, unless any legal move is right.
    answer: Option<(&'static str, &'static str)>,
}

impl Puzzle {
    fn new(moves: &str, answer: &'static str, purpose: &'static str) -> Self {
        Self { moves: moves.to_owned(), answer: Some((answer, purpose)) }
    }

    pub fn block() -> Self {
        Self::new("a8e11b8k4c8m9d8", "e8", "blocks a four")
    }

    /// Both sides have a four, so an engine that mixes up whose stones are whose goes wrong.
    pub fn win() -> Self {
        Self::new("a8a5b8b5c8c5d8d5", "e8", "makes five")
    }

    /// So full that only an engine that has read the position finds a legal move.
    pub fn crowded(size: Size) -> Self {
        // No line holds three stones of a colour in a row.
        let (black, white): (Vec<Point>, Vec<Point>) =
            size.points().partition(|point| (point.x() / 2 + point.y()) % 2 == 0);
        let mut moves: Vec<Point> = black.into_iter().zip(white).flat_map(<[Point; 2]>::from).collect();
        moves.truncate(size.area() - 1);
        Self { moves: format_moves(&moves), answer: None }
    }

    /// One that an engine of this skill cannot get wrong.
    pub fn within(skill: Skill, size: Size) -> Self {
        match (skill, size.width()) {
            (Skill::LegalMoves, _) => Self::crowded(size),
            (Skill::BlocksFours, 20) => Self::new("t8e11s8k4r8m12q8", "p8", "blocks a four at the edge"),
            (Skill::BlocksFours, _) => Self::block(),
        }
    }

    /// Those that tell this rule from the others.
    pub fn of_rule(rule: Rule) -> Vec<Self> {
        let six_wins = |moves| Self::new(moves, "g8", "wins with six");
        let no_six = |moves| Self::new(moves, "e3", "blocks, as six does not win");
        let no_shut_five = Self::new(SHUT_FIVE, "e3", "blocks, as a shut five does not win");
        match rule {
            Rule::Freestyle => vec![six_wins(BLACK_SIX)],
            Rule::Standard => vec![no_six(BLACK_SIX), no_six(WHITE_SIX)],
            Rule::Renju => vec![no_six(BLACK_SIX), six_wins(WHITE_SIX)],
            Rule::CaroOverline => vec![six_wins(BLACK_SIX), no_shut_five],
            Rule::Caro => vec![no_six(BLACK_SIX), no_shut_five],
        }
    }

    pub(super) fn pose(&self, probe: &mut Probe) -> Result<(), Flaw> {
        self.judge(probe.board(&self.moves)?)
    }

    /// The probe has already refused a move that is not legal.
    pub(super) fn judge(&self, played: Point) -> Result<(), Flaw> {
        match self.answer {
            Some((answer, purpose)) if answer != played.to_string() => {
                Err(Flaw::Lacks(format!("after {} it played {played}, where {answer} {purpose}", self.moves)))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, parse_moves};

    #[test]
    fn a_crowded_board_is_an_unfinished_game_with_two_free_points_at_most() {
        for rule in Rule::ALL {
            for (width, height) in (15..=22).flat_map(|width| (15..=22).map(move |height| (width, height))) {
                let size = Size::new(width, height).unwrap();
                let moves = parse_moves(&Puzzle::crowded(size).moves).unwrap();
                assert!(Game::from_moves(rule, size, &moves).unwrap().outcome().is_none(), "{rule} {size}");
                assert!((1..=2).contains(&(size.area() - moves.len())), "{size}");
            }
        }
    }
}
