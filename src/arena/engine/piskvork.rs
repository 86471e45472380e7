//! An entrant at the board: its process, from game to game.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::requests;
use super::session::{Session, StartFailure};
use super::transcript::Transcript;
use anyhow::{Context, anyhow};

use crate::arena::play::{Answer, Failure, Player};
use crate::arena::setup::{Entrant, Launch, Settings};
use crate::arena::units::Bytes;
use crate::protocol::Question;
use crate::round::{Action, Round};

const START_ATTEMPTS: u32 = 5;

/// Why a game was given up without a result.
pub enum Abort {
    Stopped,
    /// The tournament cannot go on.
    Fatal(anyhow::Error),
}

impl From<anyhow::Error> for Abort {
    fn from(error: anyhow::Error) -> Self {
        Self::Fatal(error)
    }
}

/// An entrant's process, launched when a game needs it and again after any fault.
pub struct Engine<'a> {
    pub entrant: &'a Entrant,
    launch: &'a Launch,
    stop: &'a AtomicBool,
    pub log: Transcript,
    session: Option<Session<'a>>,
    is_reusable: bool,
    answers_about: bool,
    has_complained: bool,
    /// Whether it knows every stone but the last, so that TURN is enough.
    knows_board: bool,
}

/// How an engine came to the board.
pub struct Arrival {
    pub failed_starts: u32,
    pub is_new_process: bool,
}

impl<'a> Engine<'a> {
    pub fn new(entrant: &'a Entrant, launch: &'a Launch, stop: &'a AtomicBool) -> Self {
        Self {
            entrant,
            launch,
            stop,
            log: Transcript::default(),
            session: None,
            is_reusable: !entrant.fresh,
            answers_about: true,
            has_complained: false,
            knows_board: false,
        }
    }

    /// Gets the engine ready for a game.
    pub fn start_game(&mut self, settings: &Settings) -> Result<Arrival, Abort> {
        let name = &self.entrant.name;
        self.knows_board = false;
        let mut failed_starts = 0;
        loop {
            let is_new_process = self.session.is_none();
            let mut session = self.session.take().map_or_else(|| self.launch(), Ok)?;
            let problem = match self.greet(&mut session, settings, is_new_process) {
                Ok(()) => {
                    self.session = Some(session);
                    return Ok(Arrival { failed_starts, is_new_process });
                }
                Err(StartFailure::Failed(Failure::Stopped)) => return Err(Abort::Stopped),
                // RESTART is optional, and Piskvork launches such an engine anew.
                Err(_) if !is_new_process => {
                    self.is_reusable = false;
                    continue;
                }
                Err(StartFailure::Refused(line)) => {
                    return Err(anyhow!("engine {name:?} refused a {} board: {line}", settings.size).into());
                }
                Err(StartFailure::Failed(Failure::Forfeit(fault))) => fault.deed,
            };
            failed_starts += 1;
            self.log.note('#', &format!("no start: it {problem}"));
            if failed_starts == START_ATTEMPTS {
                return Err(
                    anyhow!("engine {name:?} failed to start {failed_starts} times: it {problem}").into()
                );
            }
            log::info!("engine {name:?} is launched again: at START it {problem}");
        }
    }

    /// Sends an INFO line to a started engine, and tells how it complains of it, if it does.
    pub(super) fn complaint_about(&mut self, line: &str) -> Result<Option<String>, Failure> {
        let session = self.session.as_mut().expect("the engine has started");
        session.tell(line, &mut self.log);
        if !self.answers_about {
            return Ok(None);
        }
        Ok(session.ask_about(&mut self.log)?.complaint)
    }

    /// Ends a game, and tells the most memory that the process has used.
    pub fn finish_game(&mut self, forfeited: bool) -> Option<Bytes> {
        let peak = self.session.as_ref().and_then(Session::peak_memory);
        if forfeited {
            self.session = None;
        } else if !self.is_reusable {
            self.quit();
        }
        peak
    }

    pub fn quit(&mut self) {
        if let Some(session) = self.session.take() {
            session.close(&mut self.log);
        }
    }

    fn launch(&mut self) -> anyhow::Result<Session<'a>> {
        let program = self.launch.program().display();
        self.log.note('#', &format!("launching {program}"));
        Session::open(self.entrant, self.launch, self.stop)
            .with_context(|| format!("engine {:?}: cannot run {program}", self.entrant.name))
    }

    fn greet(
        &mut self,
        session: &mut Session,
        settings: &Settings,
        is_new: bool,
    ) -> Result<(), StartFailure> {
        // Engines built on Piskvork's template keep their stones through a second START.
        let start = if is_new { requests::start(settings.size) } else { "RESTART\n".to_owned() };
        session.expect_ok(&start, &mut self.log)?;
        session.tell(&requests::info(self.entrant, settings.rule), &mut self.log);
        if is_new && self.answers_about {
            let about = session.ask_about(&mut self.log).map_err(StartFailure::Failed)?;
            self.answers_about = about.answer.is_some();
            if let Some(complaint) = about.complaint.filter(|_| self.answers_about && !self.has_complained) {
                log::warn!("engine {:?} answered its settings with: {complaint}", self.entrant.name);
                self.has_complained = true;
            }
        }
        session.rest();
        Ok(())
    }
}

impl Player for Engine<'_> {
    fn name(&self) -> &str {
        &self.entrant.name
    }

    fn decide(&mut self, round: &Round, patience: Duration) -> Result<Answer, Failure> {
        let session = self.session.as_mut().expect("a game starts before its first request");
        let seat = round.prompt().expect("only an open game is asked about").seat;
        let clock = requests::time_left(round.clock(seat, round.time()).left);
        let (stones, size) = (round.course().game().moves(), round.terms().size);
        let answer = if let Some(mut question) = Question::new(round) {
            let request = clock + &question.text();
            session.ask(&request, patience, &mut self.log, |line| requests::read_answer(&mut question, line))
        } else {
            let position = match stones.last() {
                Some(&last) if self.knows_board => requests::turn(last),
                _ => requests::board(stones),
            };
            self.knows_board = true;
            session.ask(&(clock + &position), patience, &mut self.log, |line| {
                Ok(requests::read_move(line, size)?.map(|point| vec![Action::Place { point }]))
            })
        }?;
        session.rest();
        Ok(Answer { actions: answer.value, thought: answer.thought, elapsed: answer.elapsed })
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        self.quit();
    }
}
