//! Requests to one process, and the waiting for their answers.

use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use super::connection::{BlankLines, Connection, FLOOD_BYTES, Silence};
use super::reply::{Reply, excerpt, read_thought};
use super::transcript::Transcript;
use crate::arena::play::{Abort, Failure};
use crate::arena::played::Thought;
use crate::arena::setup::{Entrant, Launch, Protocol};
use crate::arena::units::Bytes;
use crate::round::Reason;

/// How long to wait for an engine that may not know ABOUT.
const ABOUT_PATIENCE: Duration = Duration::from_secs(5);
/// An UNKNOWN line is the answer to ABOUT itself, unless another answer follows this soon.
const AFTERTHOUGHT: Duration = Duration::from_secs(1);
/// Gomocup's judge polls every 10 ms, and some engines drop a request that comes sooner.
const DEFAULT_PAUSE: Duration = Duration::from_millis(20);
const OWN_ABOUT: &str = r#"name="Fivefold""#;

pub enum StartFailure {
    /// With this line.
    Refused(String),
    Failed(Failure),
}

pub struct About {
    pub answer: Option<String>,
    /// The first ERROR or UNKNOWN line before it.
    pub complaint: Option<String>,
}

pub struct Timed<T> {
    pub value: T,
    pub thought: Thought,
    pub elapsed: Duration,
}

pub struct Session<'a> {
    pub entrant: &'a Entrant,
    connection: Connection<'a>,
    pub is_fivefold: bool,
}

impl<'a> Session<'a> {
    pub fn open(entrant: &'a Entrant, launch: &Launch, stop: &'a AtomicBool) -> anyhow::Result<Self> {
        let blank_lines =
            if entrant.protocol == Protocol::BotzoneSimple { BlankLines::Kept } else { BlankLines::Dropped };
        let connection = Connection::open(launch.command()?, blank_lines, stop)?;
        Ok(Self { entrant, connection, is_fivefold: false })
    }

    pub fn end_input_after_next_request(&mut self) {
        self.connection.end_input_after_next_request();
    }

    /// The lines that come until the output ends, or up to and including `last`.
    pub fn lines_up_to(&mut self, last: &str, log: &mut Transcript) -> Vec<String> {
        self.connection.lines_up_to(last, log)
    }

    /// Sends lines that have no answer.
    pub fn tell(&mut self, lines: &str, log: &mut Transcript) {
        self.connection.send(lines, log);
    }

    /// Sends START, or another request that is answered by `OK` and is off the clock.
    pub fn expect_ok(&mut self, request: &str, log: &mut Transcript) -> Result<(), StartFailure> {
        let read = |line: &str| match Reply::parse(line) {
            Reply::Ok => Ok(Some(Ok(()))),
            Reply::Error | Reply::Unknown => Ok(Some(Err(StartFailure::Refused(excerpt(line))))),
            _ => Ok(None),
        };
        self.ask(request, self.entrant.limits.start_time.0, log, read).map_err(StartFailure::Failed)?.value
    }

    /// INFO has no answer, yet can make a new process allocate, load or complain. The answer to ABOUT
    /// shows that this is over, so that it is not charged to the first move.
    pub fn ask_about(&mut self, log: &mut Transcript) -> Result<About, Failure> {
        let patience = ABOUT_PATIENCE.min(self.entrant.limits.start_time.0);
        let mut deadline = Instant::now() + patience;
        let mut complaint = None;
        self.connection.send("ABOUT\n", log);
        loop {
            let line = match self.connection.receive(deadline, log) {
                Ok(line) => line,
                Err(Silence::Timeout) => return Ok(About { answer: None, complaint }),
                Err(silence) => return Err(failure(silence, patience)),
            };
            match Reply::parse(&line) {
                Reply::Remark(_) => {}
                Reply::Error | Reply::Unknown => {
                    complaint.get_or_insert_with(|| excerpt(&line));
                    deadline = deadline.min(Instant::now() + AFTERTHOUGHT);
                }
                _ => {
                    self.is_fivefold = line.starts_with(OWN_ABOUT);
                    return Ok(About { answer: Some(excerpt(&line)), complaint });
                }
            }
        }
    }

    /// Sends a request, and gives `read` each line until it finds the answer.
    pub fn ask<T>(
        &mut self,
        request: &str,
        patience: Duration,
        log: &mut Transcript,
        mut read: impl FnMut(&str) -> Result<Option<T>, Failure>,
    ) -> Result<Timed<T>, Failure> {
        self.connection.resume();
        let asked = Instant::now();
        self.connection.send(request, log);
        let mut thought = Thought::default();
        // Engines complain of unknown INFO keys and then move, so such lines only explain a silence.
        let (mut complaint, mut last_line) = (None, None);
        loop {
            let line = match self.connection.receive(asked + patience, log) {
                Ok(line) => line,
                Err(silence) => {
                    return Err(with_last_words(failure(silence, patience), complaint, last_line));
                }
            };
            if let Some(value) = read(&line)? {
                return Ok(Timed { value, thought, elapsed: asked.elapsed() });
            }
            match Reply::parse(&line) {
                Reply::Remark(remark) => read_thought(remark, &mut thought),
                Reply::Suggest(point) => self.connection.send(&format!("PLAY {point}\n"), log),
                Reply::Error | Reply::Unknown => complaint = Some(line.clone()),
                _ => {}
            }
            last_line = Some(line);
        }
    }

    /// Lets the engine finish its turn, then keeps it off its opponent's core until the next request.
    pub fn rest(&mut self) {
        let needs_pause = self.entrant.protocol == Protocol::Piskvork && !self.is_fivefold;
        let default_pause = if needs_pause { DEFAULT_PAUSE } else { Duration::ZERO };
        thread::sleep(self.entrant.limits.pause.map_or(default_pause, |pause| pause.0));
        if !self.entrant.may_ponder() {
            self.connection.suspend();
        }
    }

    pub fn peak_memory(&self) -> Option<Bytes> {
        self.connection.peak_memory().map(Bytes)
    }

    /// Whether END alone, with its input still open, makes the engine exit within a second.
    pub fn obeys_end(mut self, log: &mut Transcript) -> bool {
        self.connection.send("END\n", log);
        self.connection.await_exit(Duration::from_secs(1), log)
    }

    pub fn close(mut self, log: &mut Transcript) {
        match self.entrant.protocol {
            Protocol::Piskvork => self.tell("END\n", log),
            Protocol::Nboard => self.tell("quit\n", log),
            Protocol::Botzone | Protocol::BotzoneSimple => {}
        }
        self.connection.close(log);
    }
}

fn failure(silence: Silence, patience: Duration) -> Failure {
    match silence {
        Silence::Stopped => Abort::Stopped.into(),
        Silence::Timeout => Failure::timeout(patience),
        Silence::Flood => Failure::forfeit(
            Reason::Flood,
            format!("wrote over {} without an answer", Bytes(FLOOD_BYTES as u64)),
        ),
        Silence::Ended(how) => Failure::forfeit(Reason::Crash, how),
    }
}

fn with_last_words(mut failure: Failure, complaint: Option<String>, last_line: Option<String>) -> Failure {
    if let Failure::Forfeit(fault) = &mut failure {
        if fault.reason == Reason::Time && complaint.is_some() {
            fault.reason = Reason::Error;
        }
        if let Some(line) = complaint.or(last_line) {
            fault.deed = format!("said \"{}\" and {}", excerpt(&line), fault.deed);
        }
    }
    failure
}
