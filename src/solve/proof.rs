//! A forced win, written out so that it can be checked without searching.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::game::{Point, Position, referee};

/// What each attacking move of a win must at least threaten. Each kind includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Every move threatens a five (VCF).
    Fours,
    /// Every move threatens a five, or a four that cannot be blocked.
    Threes,
    /// Every move threatens a win by fours (VCT).
    Threats,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fours => "fours",
            Self::Threes => "threes",
            Self::Threats => "threats",
        })
    }
}

/// An attacking move and the answer to every reply. Transpositions share their subtrees.
///
/// A reply that leaves the attacker a five to make needs no entry. Any other reply is either listed
/// in `replies` or loses to `threat`, played exactly as it stands.
#[derive(Debug)]
pub struct Proof {
    pub attack: Point,
    pub replies: Vec<Reply>,
    pub threat: Option<Arc<Proof>>,
    plies: u32,
    kind: Kind,
}

#[derive(Clone, Debug)]
pub struct Reply {
    pub point: Point,
    pub answer: Arc<Proof>,
}

impl Proof {
    /// A move that wins on the spot.
    pub fn five(attack: Point) -> Arc<Self> {
        Arc::new(Self { attack, replies: Vec::new(), threat: None, plies: 1, kind: Kind::Fours })
    }

    pub fn new(attack: Point, replies: Vec<Reply>, threat: Option<Arc<Self>>) -> Arc<Self> {
        let answers = replies.iter().map(|reply| &reply.answer).chain(&threat);
        let plies = 2 + answers.clone().map(|answer| answer.plies).max().unwrap_or(1);
        let own_kind = match threat.as_ref().map(|threat| threat.plies) {
            None => Kind::Fours,
            Some(..=3) => Kind::Threes,
            Some(_) => Kind::Threats,
        };
        let kind = answers.map(|answer| answer.kind).fold(own_kind, Kind::max);
        Arc::new(Self { attack, replies, threat, plies, kind })
    }

    pub fn answer_to(&self, reply: Point) -> Option<&Self> {
        self.replies.iter().find(|listed| listed.point == reply).map(|listed| &*listed.answer)
    }

    /// The moves of both sides up to the five, against the most stubborn defence.
    pub fn plies(&self) -> u32 {
        self.plies
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The play against the most stubborn defence, up to the five.
    pub fn main_line(&self, position: &Position) -> Vec<Point> {
        let mut position = position.clone();
        let mut line = Vec::new();
        self.extend_line(&mut position, &mut line);
        line
    }

    fn extend_line(&self, position: &mut Position, line: &mut Vec<Point>) {
        line.push(self.attack);
        if position.winning_line(self.attack).is_some() {
            return;
        }
        let attacker = position.to_move;
        let find_five = |Position { grid, rule, .. }: &Position| {
            grid.empty_points().find(|&point| referee::winning_line(grid, *rule, attacker, point).is_some())
        };
        position.place(self.attack);
        let stubborn = self.replies.iter().max_by_key(|reply| reply.answer.plies).map(|reply| reply.point);
        // With no defence left, the natural move is the one nearest to the danger.
        let danger = find_five(position).unwrap_or(self.attack);
        let hopeless = || position.legal_moves().min_by_key(|point| point.distance(danger));
        let Some(reply) = stubborn.or_else(hopeless) else { return };
        line.push(reply);
        position.place(reply);
        match (find_five(position), self.answer_to(reply).or(self.threat.as_deref())) {
            (None, Some(answer)) => answer.extend_line(position, line),
            (five, _) => line.extend(five),
        }
    }
}
