//! What a review says about a game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Point, Side};

/// The win chance that a blunder gives away, at least.
pub(super) const BLUNDER_LOSS: f64 = 0.35;

/// How bad a mistake is, by the win chance that it gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub(super) fn of_loss(loss: f64) -> Option<Self> {
        let thresholds = [(BLUNDER_LOSS, Self::Blunder), (0.2, Self::Mistake), (0.1, Self::Inaccuracy)];
        thresholds.into_iter().find(|&(threshold, _)| loss >= threshold).map(|(_, judgement)| judgement)
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BetterMove {
    #[serde(rename = "move")]
    pub point: Point,
    pub win_chance: f64,
    /// The expected play, starting with `point`.
    pub line: Vec<Point>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReviewedMove {
    /// Counted from 1, passes included.
    pub number: usize,
    pub side: Side,
    #[serde(rename = "move")]
    pub point: Point,
    /// The mover's chance once the move is made, a draw counting half.
    pub win_chance: f64,
    /// The side with a forced win once the move is made, if the search saw one.
    pub forced_win: Option<Side>,
    /// The win chance that the move gave away. `None` if it was not judged: it belongs to a set opening
    /// or an opening rule, or the game was lost already.
    pub loss: Option<f64>,
    pub judgement: Option<Judgement>,
    /// The mover had a forced win, and has none after this move.
    pub missed_win: bool,
    /// Given with every judgement.
    pub better: Option<BetterMove>,
}

impl ReviewedMove {
    pub fn win_chance_of(&self, side: Side) -> f64 {
        if side == self.side { self.win_chance } else { 1.0 - self.win_chance }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DecisionKind {
    Swap,
    Offer,
    Keep,
}

/// A choice under an opening rule.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReviewedDecision {
    /// How many moves had been made.
    pub after: usize,
    pub kind: DecisionKind,
    /// The colour with which the deciding player went on to play the game.
    pub player: Side,
    /// For a swap `black`, `white`, `two stones` or `ten offers`; else the points, with spaces between.
    pub choice: String,
    /// The deciding player's, after the choice.
    pub win_chance: f64,
    pub loss: f64,
    pub judgement: Option<Judgement>,
    /// Given with every judgement, in the form of `choice`.
    pub better: Option<String>,
}

impl fmt::Display for ReviewedDecision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match self.kind {
            DecisionKind::Swap => "chooses",
            DecisionKind::Offer => "offers",
            DecisionKind::Keep => "keeps",
        };
        let Self { player, choice, win_chance, .. } = self;
        write!(
            f,
            "The player who ends up {player} {verb} {choice}, with a chance of {:.1}%.",
            100.0 * win_chance
        )
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Review {
    /// In the order of play, without the passes. A stopped review lacks the first moves.
    pub moves: Vec<ReviewedMove>,
    pub decisions: Vec<ReviewedDecision>,
    /// The number of the move that first allowed the forced loss in which the game ends.
    pub lost_at: Option<usize>,
    /// Black's chance before the first move. `None` if the review was stopped.
    pub start_chance: Option<f64>,
    /// How many of the first moves were set, or laid under an opening rule.
    pub opening_moves: usize,
}

impl Review {
    pub fn is_complete(&self) -> bool {
        self.start_chance.is_some()
    }
}
