//! Plays one game: asks each player in turn for its actions, and gives them to a [`Round`].

mod adjudication;
mod player;

use std::time::{Duration, SystemTime};

use adjudication::adjudicate;
use anyhow::{Context, Result};
pub use player::{Answer, Failure, Fault, Player};

use super::played::{BySide, OpeningStep, PlayedGame, PlayedMove, Swap2, Timestamp, Usage};
use super::schedule::Fixture;
use super::setup::{Limits, Settings};
use crate::game::{Outcome, Side, parse_moves};
use crate::round::{
    Action, BySeat, Ending, OpeningRule, Prompt, Reason, Round, Ruling, Seat, Terms, TimeControl,
};

pub struct Sitter<'a> {
    pub player: &'a mut dyn Player,
    pub limits: &'a Limits,
    /// Further tolerance for its first answer.
    pub warm_up: Duration,
}

/// The terms that every game of a tournament shares.
pub fn common_terms(settings: &Settings) -> Terms {
    Terms {
        opening_rule: settings.opening_rule.unwrap_or_default(),
        stone_limit: settings.draw_after,
        ..Terms::new(settings.rule, settings.size)
    }
}

/// None if the tournament was stopped meanwhile.
pub fn play(settings: &Settings, fixture: Fixture, seats: BySeat<Sitter>) -> Result<Option<PlayedGame>> {
    let opening = settings.opening_of(fixture.round).unwrap_or_default();
    let terms = Terms {
        fixed_opening: parse_moves(opening).context("an opening is damaged")?,
        clocks: BySeat::from_fn(|seat| time_control(seats[seat].limits)),
        ..common_terms(settings)
    };
    let round = Round::new(terms).context("an opening is damaged")?;
    let mut table = Table { settings, seats, round, usage: BySeat::default(), steps: vec![], moves: vec![] };
    let mut fault = None;
    while let Some(prompt) = table.round.prompt() {
        match table.take_turn(prompt) {
            Ok(()) => {}
            Err(Failure::Stopped) => return Ok(None),
            Err(Failure::Forfeit(cause)) => {
                table.end(Ending::lost_by(prompt.seat, cause.reason));
                fault = Some(cause);
            }
        }
    }
    Ok(Some(table.into_game(fixture.number, fault)))
}

fn time_control(limits: &Limits) -> TimeControl {
    TimeControl {
        per_move: limits.turn_time.map(|time| time.0),
        per_game: limits.game_time.map(|time| time.0),
        increment: limits.increment.0,
        tolerance: limits.tolerance.0,
    }
}

/// The round's time passes only while a player thinks.
struct Table<'s, 'p> {
    settings: &'s Settings,
    seats: BySeat<Sitter<'p>>,
    round: Round,
    usage: BySeat<Usage>,
    steps: Vec<OpeningStep>,
    /// The moves after the opening.
    moves: Vec<PlayedMove>,
}

impl Table<'_, '_> {
    fn take_turn(&mut self, prompt: Prompt) -> Result<(), Failure> {
        let (seat, began) = (prompt.seat, self.round.time());
        let clock = self.round.clock(seat, began);
        let due = clock.move_left.into_iter().chain(clock.left).min().unwrap_or(Duration::MAX);
        let warm_up = std::mem::take(&mut self.seats[seat].warm_up);
        let patience = self.round.deadline().map_or(Duration::MAX, |deadline| deadline - began + warm_up);

        let Answer { actions, thought, elapsed } = self.seats[seat].player.decide(&self.round, patience)?;
        if elapsed > patience {
            return Err(Failure::timeout(patience));
        }
        self.usage[seat].add_answer(elapsed, elapsed > due);
        let now = began + elapsed - elapsed.saturating_sub(due).min(warm_up);
        for action in actions {
            let stones = self.round.course().plies().len();
            self.round.act(seat, action, now).map_err(|refusal| {
                let deed = format!("{}, but {refusal}", OpeningStep::describe(action));
                Failure::Forfeit(Fault { reason: Reason::IllegalMove, deed, point: action.point() })
            })?;
            if prompt.in_opening {
                self.steps.push(OpeningStep {
                    by: self.seats[seat].player.name().to_owned(),
                    stones,
                    action,
                });
            } else if let Action::Place { point } = action {
                self.moves.push(PlayedMove { at: point, ms: elapsed.into(), thought });
            }
        }
        if self.round.ending().is_none()
            && let Some(ending) = adjudicate(&self.moves, seat, self.settings)
        {
            self.end(ending);
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending) {
        // Refused only if an earlier action of the same answer has ended the game, and then that stands.
        _ = self.round.rule(Ruling::End { ending }, self.round.time());
    }

    fn into_game(self, number: usize, fault: Option<Fault>) -> PlayedGame {
        let (course, ending) = (self.round.course(), self.round.ending().expect("there is no prompt"));
        let name = |seat: Seat| self.seats[seat].player.name().to_owned();
        let [black, white] = Side::BOTH.map(|side| course.seat_of(side));
        let winner = ending.winner.map(|seat| course.side_of(seat));
        let stones = course.game().moves();
        let reason = match (course.game().outcome(), &fault, ending.winner) {
            (Some(Outcome::Five { winner, .. }), ..) => format!("{winner} made five"),
            (Some(Outcome::Foul(foul)), ..) => format!("black played a forbidden {foul}"),
            (Some(Outcome::FullBoard), ..) => "the board is full".to_owned(),
            (None, Some(fault), Some(seat)) => format!("{} {}", name(!seat), fault.deed),
            (None, None, Some(seat)) => format!("both engines saw {} winning", course.side_of(seat)),
            _ if ending.reason == Reason::Length => format!("no win after {} stones", stones.len()),
            _ => "both engines saw a draw".to_owned(),
        };
        let is_swap2 = self.settings.opening_rule == Some(OpeningRule::Swap2);
        PlayedGame {
            number,
            black: name(black),
            white: name(white),
            winner,
            ending: ending.reason,
            reason,
            refused: fault.and_then(|fault| fault.point),
            opening: stones[..stones.len() - self.moves.len()].to_vec(),
            usage: BySide { black: self.usage[black], white: self.usage[white] },
            swap2: is_swap2.then(|| Swap2::new(name(Seat::First), name(Seat::Second), &self.steps)),
            opening_steps: self.steps,
            moves: self.moves,
            finished: Some(Timestamp(SystemTime::now())),
        }
    }
}
