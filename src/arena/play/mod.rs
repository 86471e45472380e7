//! Plays one game between two engines, under the literal referee.

mod clock;
mod swap2;
mod verdict;

use std::fmt::Write;

use anyhow::Context;
use clock::Clock;
use verdict::{Verdict, judge};

use super::engine::{Abort, Answer, Coordinates, Engine, Failure, Thought};
use super::played::{BySide, Choice, Ending, PlayedGame, PlayedMove, Swap2, Usage};
use super::schedule::Fixture;
use super::setup::Settings;
use crate::game::{Game, MoveError, Point, Side, parse_moves};

/// `engines` are in the fixture's order.
pub fn play(settings: &Settings, fixture: Fixture, engines: [&mut Engine; 2]) -> Result<PlayedGame, Abort> {
    let [first, second] = engines;
    let [proposer, chooser] = [&first, &second].map(|engine| engine.entrant.name.clone());
    let seats = BySide { black: Seat::take(first, settings)?, white: Seat::take(second, settings)? };
    let game = opening(settings, fixture).context("an opening is damaged")?;
    let mut table = Table { settings, seats, game, moves: Vec::new(), choice: None };
    let verdict = match table.play_out() {
        Ok(verdict) | Err(Halt::Forfeit(verdict)) => verdict,
        Err(Halt::Stopped) => return Err(Abort::Stopped),
    };
    let Table { mut seats, game, moves, choice, .. } = table;
    let [black, white] = Side::BOTH.map(|side| seats[side].leave(side, &verdict));
    Ok(PlayedGame {
        number: fixture.number,
        black: seats.black.engine.entrant.name.clone(),
        white: seats.white.engine.entrant.name.clone(),
        winner: verdict.winner,
        ending: verdict.ending,
        reason: verdict.reason,
        opening: game.moves()[..game.moves().len() - moves.len()].to_vec(),
        moves,
        usage: BySide { black, white },
        swap2: settings.swap2.then_some(Swap2 { proposer, chooser, choice }),
    })
}

fn opening(settings: &Settings, fixture: Fixture) -> anyhow::Result<Game> {
    let moves = parse_moves(fixture.opening.map_or("", |index| &settings.openings[index]))?;
    Ok(Game::from_moves(settings.rule, settings.size, &moves)?)
}

enum Halt {
    Stopped,
    Forfeit(Verdict),
}

struct Seat<'e, 'a> {
    engine: &'e mut Engine<'a>,
    clock: Clock<'a>,
    failed_starts: u32,
    /// Whether the engine knows every stone but the last, so that TURN is enough.
    knows_board: bool,
}

impl<'e, 'a> Seat<'e, 'a> {
    fn take(engine: &'e mut Engine<'a>, settings: &Settings) -> Result<Self, Abort> {
        let failed_starts = engine.start_game(settings)?;
        Ok(Self { clock: Clock::new(&engine.entrant.limits), engine, failed_starts, knows_board: false })
    }

    fn leave(&mut self, side: Side, verdict: &Verdict) -> Usage {
        self.engine.log.note('#', &verdict.reason);
        let forfeited = verdict.ending.is_forfeit() && verdict.winner != Some(side);
        Usage {
            moves: self.clock.moves,
            ms: self.clock.used.into(),
            longest_ms: self.clock.longest.into(),
            peak_memory: self.engine.finish_game(forfeited),
            failed_starts: self.failed_starts,
        }
    }
}

struct Table<'e, 'a> {
    settings: &'e Settings,
    seats: BySide<Seat<'e, 'a>>,
    game: Game,
    /// The moves after the opening.
    moves: Vec<PlayedMove>,
    choice: Option<Choice>,
}

impl Table<'_, '_> {
    fn play_out(&mut self) -> Result<Verdict, Halt> {
        if self.settings.swap2 {
            self.negotiate()?;
        }
        loop {
            if let Some(verdict) = judge(&self.game, &self.moves, self.settings) {
                return Ok(verdict);
            }
            self.play_move()?;
        }
    }

    fn play_move(&mut self) -> Result<(), Halt> {
        let side = self.game.position().to_move;
        let request = match self.game.moves().last() {
            Some(last) if self.seats[side].knows_board => format!("TURN {},{}\n", last.x(), last.y()),
            _ => board_request(self.game.moves()),
        };
        let answer = self.ask(side, &request, &[1], "one move")?;
        self.seats[side].knows_board = true;
        let at = self.place(side, answer.points[0])?;
        let Thought { depth, score, mate } = answer.thought;
        self.moves.push(PlayedMove { at, ms: answer.elapsed.into(), depth, score, mate });
        Ok(())
    }

    /// Gets an answer on the clock, with one of the `counts` of points that `expected` describes.
    fn ask(&mut self, side: Side, request: &str, counts: &[usize], expected: &str) -> Result<Answer, Halt> {
        let Seat { engine, clock, .. } = &mut self.seats[side];
        let request = format!("INFO time_left {}\n{request}", clock.milliseconds_left());
        let answer = match engine.ask(&request, clock.allowance()) {
            Ok(answer) => answer,
            Err(Failure::Stopped) => return Err(Halt::Stopped),
            Err(Failure::Forfeit(ending, problem)) => return Err(self.forfeit(side, ending, &problem)),
        };
        clock.charge(answer.elapsed);
        let given = match answer.points.len() {
            count if counts.contains(&count) => return Ok(answer),
            0 => "SWAP".to_owned(),
            1 => "one point".to_owned(),
            count => format!("{count} points"),
        };
        Err(self.forfeit(side, Ending::IllegalMove, &format!("answered with {given} in place of {expected}")))
    }

    fn place(&mut self, side: Side, at: Coordinates) -> Result<Point, Halt> {
        let size = self.settings.size;
        let point = size.point(at.x, at.y).ok_or(MoveError::OffBoard(size));
        let placed = point.and_then(|point| self.game.play(point).map(|()| point));
        placed.map_err(|error| self.forfeit(side, Ending::IllegalMove, &format!("played {at}, but {error}")))
    }

    fn forfeit(&self, side: Side, ending: Ending, problem: &str) -> Halt {
        let reason = format!("{} {problem}", self.seats[side].engine.entrant.name);
        Halt::Forfeit(Verdict { winner: Some(!side), ending, reason })
    }
}

/// The whole position, for the side to move: its own stones are 1, the opponent's 2.
fn board_request(moves: &[Point]) -> String {
    let mut request = String::from("BOARD\n");
    for (index, point) in moves.iter().enumerate() {
        _ = writeln!(request, "{},{},{}", point.x(), point.y(), 1 + (moves.len() - index) % 2);
    }
    request + "DONE\n"
}
