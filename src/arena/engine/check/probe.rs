//! The steps that checks are made of.

use std::time::Duration;

use crate::arena::engine::requests;
use crate::arena::engine::session::{Session, StartFailure};
use crate::arena::engine::sparring::{even_opening, sound_reply};
use crate::arena::engine::transcript::Transcript;
use crate::arena::play::Failure;
use crate::arena::setup::Entrant;
use crate::game::{Game, Point, Rule, Size, format_moves, parse_moves};

/// Only the checks of the clock are strict about time.
const SLACK: Duration = Duration::from_secs(3);

/// Each is worded to follow "it".
pub enum Flaw {
    /// It declines something, or plays as if it did not know it.
    Lacks(String),
    /// It breaks the protocol.
    Breaks(String),
    Stopped,
}

impl From<Failure> for Flaw {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Abort(_) => Self::Stopped,
            Failure::Forfeit(fault) => Self::Breaks(format!("it {}", fault.deed)),
        }
    }
}

impl From<StartFailure> for Flaw {
    fn from(failure: StartFailure) -> Self {
        match failure {
            StartFailure::Refused(line) => Self::Lacks(format!("it said \"{line}\"")),
            StartFailure::Failed(failure) => failure.into(),
        }
    }
}

impl Flaw {
    /// For an optional feature that nobody would use once it has failed in any way.
    pub fn excused(self) -> Self {
        if let Self::Breaks(detail) = self { Self::Lacks(detail) } else { self }
    }
}

pub struct Probe<'a> {
    pub session: Session<'a>,
    pub log: &'a mut Transcript,
    pub entrant: &'a Entrant,
    pub rule: Rule,
    pub size: Size,
    /// What the engine should believe the position is.
    pub game: Game,
    pub time_left: Duration,
    /// How long its last move took.
    pub elapsed: Duration,
}

impl<'a> Probe<'a> {
    pub fn new(
        session: Session<'a>,
        log: &'a mut Transcript,
        entrant: &'a Entrant,
        rule: Rule,
        size: Size,
    ) -> Self {
        let time_left = entrant.limits.game_time.unwrap_or_default().0;
        Self {
            session,
            log,
            entrant,
            rule,
            size,
            game: Game::new(rule, size),
            time_left,
            elapsed: Duration::ZERO,
        }
    }

    pub fn expect_ok(&mut self, request: &str) -> Result<(), Flaw> {
        Ok(self.session.expect_ok(request, self.log)?)
    }

    pub fn tell(&mut self, lines: &str) {
        self.session.tell(lines, self.log);
    }

    pub fn start(&mut self) -> Result<(), Flaw> {
        self.expect_ok(&requests::start(self.size))?;
        self.tell(&requests::info(self.entrant, self.rule));
        self.game = Game::new(self.rule, self.size);
        self.session.rest();
        Ok(())
    }

    /// Sends a position with BOARD, and gets the reply.
    pub fn board(&mut self, moves: &str) -> Result<Point, Flaw> {
        let moves = parse_moves(moves).expect("the checks' positions are valid");
        self.game = Game::from_moves(self.rule, self.size, &moves).expect("the checks' positions are legal");
        self.ask(&requests::board(&moves))
    }

    /// Plays the opponent's move with TURN, and gets the reply.
    pub fn turn(&mut self, point: Point) -> Result<Point, Flaw> {
        self.game.play(point).map_err(|error| Flaw::Breaks(format!("the game cannot go on: {error}")))?;
        self.ask(&requests::turn(point))
    }

    /// Sends an even position, and gets the reply.
    pub fn open(&mut self) -> Result<Point, Flaw> {
        self.board(&format_moves(&even_opening(self.rule, self.size)))
    }

    /// Answers the engine's last move, and gets the reply.
    pub fn reply(&mut self) -> Result<Point, Flaw> {
        self.turn(sound_reply(self.game.position()).expect("the board is far from full"))
    }

    pub fn ask(&mut self, request: &str) -> Result<Point, Flaw> {
        let limits = &self.entrant.limits;
        let patience = limits.turn_time.unwrap_or_default().0 + limits.tolerance.0 + SLACK;
        let (request, size) = (requests::time_left(Some(self.time_left)) + request, self.size);
        let answer =
            self.session.ask(&request, patience, self.log, |line| requests::read_move(line, size))?;
        self.session.rest();
        self.elapsed = answer.elapsed;
        let point = answer.value;
        self.game.play(point).map_err(|error| Flaw::Breaks(format!("it played {point}, but {error}")))?;
        Ok(point)
    }
}
