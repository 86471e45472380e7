//! Plays one game: asks each player in turn for its actions, and gives them to a [`Round`].

mod adjudication;
mod player;

use std::time::{Duration, SystemTime};

use adjudication::adjudicate;
use anyhow::Context;
pub use player::{Abort, Answer, Failure, Fault, Player};

use super::played::{BySide, OpeningStep, PlayedGame, PlayedMove, Swap2, Timestamp, Usage};
use super::schedule::Fixture;
use super::setup::{Limits, Settings};
use crate::game::{Outcome, Point, Side, parse_moves};
use crate::round::{
    Action, BySeat, Ending, OpeningRule, Play, Prompt, Reason, Round, Ruling, Seat, Terms, TimeControl,
};

pub struct Sitter<'a> {
    pub player: &'a mut dyn Player,
    pub limits: &'a Limits,
    /// Further tolerance for its first answer.
    pub warm_up: Duration,
}

pub fn play(settings: &Settings, fixture: Fixture, seats: BySeat<Sitter>) -> Result<PlayedGame, Abort> {
    let opening = settings.opening_of(fixture.round).unwrap_or_default();
    let terms = Terms {
        fixed_opening: parse_moves(opening).context("an opening is damaged")?,
        clocks: BySeat::from_fn(|seat| time_control(seats[seat].limits)),
        ..settings.terms()
    };
    let round = Round::new(terms).context("an opening is damaged")?;
    let mut table = Table { settings, seats, round, usage: BySeat::default(), steps: vec![], moves: vec![] };
    let mut fault = None;
    while let Some(prompt) = table.round.prompt() {
        match table.take_turn(prompt) {
            Ok(()) => {}
            Err(Failure::Abort(abort)) => return Err(abort),
            Err(Failure::Forfeit(cause)) => {
                table.end(Ending::lost_by(prompt.seat, cause.reason));
                fault = Some(cause);
            }
        }
    }
    Ok(table.into_game(fixture.number, fault))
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
        let is_pass_made = prompt.may_pass && !self.seats[seat].player.is_asked_to_pass();
        if is_pass_made && self.round.act(seat, Action::Pass, began).is_ok() {
            return Ok(());
        }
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
            let stones = self.round.play().plies().len();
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
        let (play, ending) = (self.round.play(), self.round.ending().expect("there is no prompt"));
        let name = |seat: Seat| self.seats[seat].player.name().to_owned();
        let [black, white] = Side::BOTH.map(|side| play.seat_of(side));
        let winner = ending.winner.map(|seat| play.side_of(seat));
        let stones: Vec<Point> = play.plies().iter().filter_map(|ply| ply.point).collect();
        let reason = match (ending_on_the_board(play), &fault, ending.winner) {
            (Some(words), ..) => words,
            (None, Some(fault), Some(seat)) => format!("{} {}", name(!seat), fault.deed),
            (None, None, Some(seat)) => format!("both engines saw {} winning", play.side_of(seat)),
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
            discs: discs(play),
            opening: stones[..stones.len() - self.moves.len()].to_vec(),
            usage: BySide { black: self.usage[black], white: self.usage[white] },
            swap2: is_swap2.then(|| Swap2::new(name(Seat::First), name(Seat::Second), &self.steps)),
            opening_steps: self.steps,
            moves: self.moves,
            finished: Some(Timestamp(SystemTime::now())),
        }
    }
}

fn discs(play: &Play) -> Option<BySide<usize>> {
    let Play::Reversi(course) = play else { return None };
    Some(BySide { black: course.discs(Side::Black), white: course.discs(Side::White) })
}

fn ending_on_the_board(play: &Play) -> Option<String> {
    match play {
        Play::Gomoku(course) => Some(match course.game().outcome()? {
            Outcome::Five { winner, .. } => format!("{winner} made five"),
            Outcome::Foul(foul) => format!("black played a forbidden {foul}"),
            Outcome::FullBoard => "the board is full".to_owned(),
        }),
        Play::Reversi(course) => {
            let BySide { black, white } = course.ending().and(discs(play))?;
            Some(format!("black has {black} discs and white {white}"))
        }
    }
}
