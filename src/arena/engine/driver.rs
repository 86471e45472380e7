//! An entrant at the board: its process, from game to game.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, anyhow};

use super::botzone::Botzone;
use super::nboard;
use super::piskvork::Piskvork;
use super::session::{Session, StartFailure};
use super::transcript::Transcript;
use crate::arena::play::{Abort, Answer, Failure, Player};
use crate::arena::setup::{Entrant, Launch, Protocol, Settings};
use crate::arena::units::Bytes;
use crate::reversi::protocol::botzone::Encoding;
use crate::round::Round;

const START_ATTEMPTS: u32 = 5;

/// A protocol, with what the manager must remember of the engine.
enum Dialogue {
    Piskvork(Piskvork),
    NBoard,
    Botzone(Botzone),
}

impl Dialogue {
    fn new(protocol: Protocol) -> Self {
        match protocol {
            Protocol::Piskvork => Self::Piskvork(Piskvork::default()),
            Protocol::Nboard => Self::NBoard,
            Protocol::Botzone => Self::Botzone(Botzone::new(Encoding::Json)),
            Protocol::BotzoneSimple => Self::Botzone(Botzone::new(Encoding::Simple)),
        }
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
    dialogue: Dialogue,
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
            is_reusable: !entrant.fresh && !entrant.protocol.is_botzone(),
            dialogue: Dialogue::new(entrant.protocol),
        }
    }

    /// Gets the engine ready for a game.
    pub fn start_game(&mut self, settings: &Settings) -> Result<Arrival, Abort> {
        let name = &self.entrant.name;
        if self.entrant.protocol.is_botzone() {
            // A bot is launched with its first request.
            (self.dialogue, self.session) = (Dialogue::new(self.entrant.protocol), None);
            return Ok(Arrival { failed_starts: 0, is_new_process: true });
        }
        let mut failed_starts = 0;
        loop {
            let is_new_process = self.session.is_none();
            let mut session = self.session.take().map_or_else(|| self.launch(), Ok)?;
            let problem = match self.greet(&mut session, settings, is_new_process) {
                Ok(()) => {
                    session.rest();
                    self.session = Some(session);
                    return Ok(Arrival { failed_starts, is_new_process });
                }
                Err(StartFailure::Failed(Failure::Abort(abort))) => return Err(abort),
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
            log::info!("engine {name:?} is launched again: at its start it {problem}");
        }
    }

    /// Sends an INFO line to a started engine, and tells how it complains of it, if it does.
    pub(super) fn complaint_about(&mut self, line: &str) -> Result<Option<String>, Failure> {
        let session = self.session.as_mut().expect("the engine has started");
        session.tell(line, &mut self.log);
        if matches!(&self.dialogue, Dialogue::Piskvork(piskvork) if piskvork.ignores_about) {
            return Ok(None);
        }
        Ok(session.ask_about(&mut self.log)?.complaint)
    }

    pub(super) fn is_fivefold(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.is_fivefold)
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
        match &mut self.dialogue {
            Dialogue::Piskvork(piskvork) => piskvork.greet(session, settings, is_new, &mut self.log),
            Dialogue::NBoard => nboard::greet(session, is_new, &mut self.log).map_err(StartFailure::Failed),
            Dialogue::Botzone(_) => Ok(()),
        }
    }
}

impl Player for Engine<'_> {
    fn name(&self) -> &str {
        &self.entrant.name
    }

    fn is_asked_to_pass(&self) -> bool {
        self.entrant.protocol.is_botzone()
    }

    fn decide(&mut self, round: &Round, patience: Duration) -> Result<Answer, Failure> {
        let session = self.session.take().map_or_else(|| self.launch(), Ok).map_err(Abort::Fatal)?;
        let (session, log) = (self.session.insert(session), &mut self.log);
        let answer = match &mut self.dialogue {
            Dialogue::Piskvork(piskvork) => piskvork.decide(session, round, patience, log),
            Dialogue::NBoard => nboard::decide(session, round, patience, log),
            Dialogue::Botzone(bot) => bot.decide(session, round, patience, log),
        }?;
        if matches!(&self.dialogue, Dialogue::Botzone(bot) if !bot.is_waiting) {
            self.session = None;
        } else {
            session.rest();
        }
        Ok(answer)
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        self.quit();
    }
}
