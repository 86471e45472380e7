//! Replays a proof against every reply. It asks only the literal referee, and shares no board,
//! table or reasoning about threats with the search.

mod rows;

use std::ptr;

use rustc_hash::FxHashSet;
use thiserror::Error;

use super::proof::Proof;
use crate::game::{Grid, Point, Position, Rule, Side, format_moves, referee};
use rows::Rows;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Flaw {
    #[error("the attacker cannot play {0}")]
    Unplayable(Point),
    #[error("the defender wins at {0}")]
    DefenderWins(Point),
    #[error("the reply {0} has no answer")]
    Unanswered(Point),
    #[error("the board is full")]
    Draw,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("the proof fails after {:?}: {flaw}", format_moves(moves))]
pub struct Refutation {
    pub moves: Vec<Point>,
    pub flaw: Flaw,
}

/// Confirms that the side to move wins by following the proof, whatever the other side does.
pub fn check(position: &Position, proof: &Proof) -> Result<(), Refutation> {
    let stones = |side| position.grid.stones().filter(move |(_, stone)| stone.side() == Some(side));
    let mut replay = Replay {
        grid: position.grid.clone(),
        rule: position.rule,
        attacker: position.to_move,
        moves: Vec::new(),
        rows: Side::BOTH.map(|side| Rows::new(stones(side).map(|(point, _)| point))),
        confirmed: FxHashSet::default(),
    };
    replay.attack(proof)
}

struct Replay {
    grid: Grid,
    rule: Rule,
    attacker: Side,
    moves: Vec<Point>,
    rows: [Rows; 2],
    /// The parts of the proof that have held, each with the stones that had been added for it.
    confirmed: FxHashSet<(*const Proof, [Vec<Point>; 2])>,
}

impl Replay {
    fn attack(&mut self, proof: &Proof) -> Result<(), Refutation> {
        let point = proof.attack;
        if !self.is_empty(point) || self.is_foul(self.attacker, point) {
            return Err(self.refute(Flaw::Unplayable(point)));
        }
        let may_win = self.rows[self.attacker.index()].completions().contains(&point);
        if may_win && referee::winning_line(&self.grid, self.rule, self.attacker, point).is_some() {
            return Ok(());
        }
        self.with_stone(self.attacker, point, |replay| replay.defend(proof))
    }

    fn defend(&mut self, proof: &Proof) -> Result<(), Refutation> {
        if let Some((point, _)) = self.immediate_win(!self.attacker) {
            return Err(self.refute(Flaw::DefenderWins(point)));
        }
        if let Some((point, line)) = self.immediate_win(self.attacker) {
            // No other stone touches that line: it is spoilt in its gap or, in caro, at an end.
            let replies = self.ends(&line).into_iter().flatten().chain([point]);
            return replies.into_iter().try_for_each(|reply| self.reply(proof, reply));
        }
        if self.grid.is_full() {
            return Err(self.refute(Flaw::Draw));
        }
        let claim = (ptr::from_ref(proof), self.added_stones());
        if !self.confirmed.contains(&claim) {
            self.grid.size().points().try_for_each(|reply| self.reply(proof, reply))?;
            self.confirmed.insert(claim);
        }
        Ok(())
    }

    /// The attacker's moves and the defender's, in an order that ignores how they were played.
    fn added_stones(&self) -> [Vec<Point>; 2] {
        [0, 1].map(|first| {
            let mut points: Vec<Point> = self.moves.iter().copied().skip(first).step_by(2).collect();
            points.sort_unstable();
            points
        })
    }

    fn reply(&mut self, proof: &Proof, point: Point) -> Result<(), Refutation> {
        if !self.is_empty(point) {
            return Ok(());
        }
        let verdict = self.with_stone(!self.attacker, point, |replay| {
            if replay.immediate_win(replay.attacker).is_some() {
                return Ok(());
            }
            let answer = proof.answer_to(point).or(proof.threat.as_deref());
            replay.attack(answer.ok_or_else(|| replay.refute(Flaw::Unanswered(point)))?)
        });
        // A foul loses by itself.
        verdict
            .or_else(|refutation| if self.is_foul(!self.attacker, point) { Ok(()) } else { Err(refutation) })
    }

    fn with_stone<T>(&mut self, side: Side, point: Point, then: impl FnOnce(&mut Self) -> T) -> T {
        self.grid.set(point, Some(side.into()));
        self.moves.push(point);
        self.rows[side.index()].push(point);
        let result = then(self);
        self.rows[side.index()].pop();
        self.moves.pop();
        self.grid.set(point, None);
        result
    }

    fn immediate_win(&self, side: Side) -> Option<(Point, Vec<Point>)> {
        let mut open = self.rows[side.index()].completions().iter().filter(|&&point| self.is_empty(point));
        open.find_map(|&point| Some((point, referee::winning_line(&self.grid, self.rule, side, point)?)))
    }

    /// The points just beyond a line, where the rule lets them matter.
    fn ends(&self, line: &[Point]) -> [Option<Point>; 2] {
        let beyond = |end: Point, inner: Point| {
            let (dx, dy) =
                (i64::from(end.x()) - i64::from(inner.x()), i64::from(end.y()) - i64::from(inner.y()));
            end.offset(dx, dy, self.grid.size()).filter(|_| self.rule.is_caro())
        };
        [beyond(line[0], line[1]), beyond(line[line.len() - 1], line[line.len() - 2])]
    }

    fn is_empty(&self, point: Point) -> bool {
        self.grid.size().contains(point) && self.grid.get(point).is_none()
    }

    fn is_foul(&self, side: Side, point: Point) -> bool {
        referee::foul(&self.grid, self.rule, side, point).is_some()
    }

    fn refute(&self, flaw: Flaw) -> Refutation {
        Refutation { moves: self.moves.clone(), flaw }
    }
}
