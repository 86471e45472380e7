//! A position with a forced win to find, and the judge of a player's answers.

use std::sync::Arc;

use crate::game::{MoveError, Point, Position};
use crate::record::{GameRecord, NodeId};
use crate::search::{Config, Limits, Line, Request, Searcher};
use crate::solve::{Allowance, Conclusion, Kind, Proof, Solution, solve, solve_move};

const USUAL_NODES: u64 = 2_000_000;
/// The engine's search gets one part in this many of an answer's allowance, besides the solver's.
const SEARCH_SHARE: u32 = 10;
/// An answer that has no win by threats is still not called wrong above this win chance.
const PROMISING_CHANCE: f64 = 0.9;

#[derive(Clone, Debug)]
pub struct Puzzle {
    position: Position,
    /// `None` only after the player has left the proof with a quiet move that also wins.
    proof: Option<Arc<Proof>>,
    solution: Vec<Point>,
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// The move ends the game.
    Solved,
    /// The move wins by force. `next` is the puzzle after the most stubborn reply.
    Right { reply: Point, next: Box<Puzzle> },
    /// `reply` holds. There is none if the move is a foul.
    Wrong { reply: Option<Point> },
    /// Neither a win nor a defence was found.
    Unproved,
}

impl Puzzle {
    /// Enough for nearly every win that a review finds.
    pub fn allowance() -> Allowance {
        Allowance { nodes: Some(USUAL_NODES), memory_bytes: 64 << 20, ..Allowance::default() }
    }

    /// `None` unless the side to move has a win by threats whose proof passes the checker.
    pub fn prove(position: &Position, allowance: Allowance) -> Option<Self> {
        match conclusion_of(solve(position, Kind::Threats, allowance))? {
            Conclusion::Win(proof) => Some(Self::proved(position.clone(), proof)),
            _ => None,
        }
    }

    fn proved(position: Position, proof: Arc<Proof>) -> Self {
        Self { solution: proof.main_line(&position), position, proof: Some(proof) }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// One way to win, against the most stubborn defence.
    pub fn solution(&self) -> &[Point] {
        &self.solution
    }

    /// The position as set-up stones, and the solution as the main line.
    pub fn to_record(&self) -> GameRecord {
        let mut record = GameRecord::from_position(&self.position);
        record.add_line(NodeId::ROOT, &self.solution);
        record
    }

    /// Judges any move, whether or not it is the solution's.
    pub fn answer(&self, point: Point, allowance: Allowance) -> Result<Answer, MoveError> {
        self.position.check_free(point)?;
        if self.position.winning_line(point).is_some() {
            return Ok(Answer::Solved);
        } else if self.position.foul(point).is_some() {
            return Ok(Answer::Wrong { reply: None });
        } else if let Some(proof) = self.proof.as_ref().filter(|proof| proof.attack == point) {
            return Ok(self.follow(proof));
        }
        let mut after = self.position.clone();
        after.place(point);
        let Some(defence) = best_defence(&after, &allowance) else {
            return Ok(if after.grid.is_full() { Answer::Wrong { reply: None } } else { Answer::Solved });
        };
        let reply = defence.moves[0];
        if defence.score.is_win() {
            return Ok(Answer::Wrong { reply: Some(reply) });
        }
        let chance = 1.0 - defence.score.win_chance();
        Ok(match conclusion_of(solve_move(&self.position, point, allowance)) {
            Some(Conclusion::Win(proof)) => self.follow(&proof),
            _ if defence.score.is_loss() => {
                after.place(reply);
                let next = Self { position: after, proof: None, solution: defence.moves[1..].to_vec() };
                Answer::Right { reply, next: Box::new(next) }
            }
            Some(Conclusion::None) if chance < PROMISING_CHANCE => Answer::Wrong { reply: Some(reply) },
            _ if chance < 0.5 => Answer::Wrong { reply: Some(reply) },
            _ => Answer::Unproved,
        })
    }

    /// Plays a proof's first move and the reply of its main line.
    fn follow(&self, proof: &Proof) -> Answer {
        let [attack, reply, next_attack, ..] = proof.main_line(&self.position)[..] else {
            return Answer::Solved;
        };
        let mut position = self.position.clone();
        position.place(attack);
        position.place(reply);
        let listed = proof.replies.iter().find(|listed| listed.point == reply).map(|listed| &listed.answer);
        let rest = match listed.or(proof.threat.as_ref()) {
            Some(rest) if position.winning_line(next_attack).is_none() => rest.clone(),
            _ => Proof::five(next_attack),
        };
        Answer::Right { reply, next: Box::new(Self::proved(position, rest)) }
    }
}

/// A proof that the checker refuses is no proof.
fn conclusion_of(solved: Result<Solution, impl std::fmt::Display>) -> Option<Conclusion> {
    solved.inspect_err(|refutation| log::error!("{refutation}")).ok().map(|solution| solution.conclusion)
}

/// `None` if the defender has no legal move.
fn best_defence(position: &Position, allowance: &Allowance) -> Option<Line> {
    let limits = Limits {
        nodes: Some(allowance.nodes.unwrap_or(USUAL_NODES) / u64::from(SEARCH_SHARE)),
        time: allowance.time.map(|time| time / SEARCH_SHARE),
        ..Limits::default()
    };
    let request = Request { handle: allowance.handle.clone(), ..Request::new(position, limits) };
    let mut searcher = Searcher::new(Config { hash_bytes: allowance.memory_bytes / 4, ..Config::default() });
    searcher.search(&request, &mut |_| {}).lines.into_iter().next()
}
