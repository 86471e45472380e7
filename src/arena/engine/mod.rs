//! The manager's side of the Piskvork protocol.

mod connection;
mod process;
mod reply;
mod transcript;

use std::fmt::Write;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use connection::{Connection, FLOOD_BYTES, Silence};
use reply::Reply;
pub use reply::{Coordinates, Thought};
pub use transcript::Transcript;

use super::played::Ending;
use super::setup::{Entrant, Launch, Settings};
use super::units::{Bytes, Span};

const START_ATTEMPTS: u32 = 5;
/// How long to wait for an engine that may not know ABOUT.
const ABOUT_PATIENCE: Duration = Duration::from_secs(5);
/// Measuring memory costs as much as several instant moves, and a peak keeps.
const MEMORY_INTERVAL: Duration = Duration::from_millis(100);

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

/// Why a request got no usable answer.
pub enum Failure {
    Stopped,
    /// The cause, and what the engine did, worded to follow its name.
    Forfeit(Ending, String),
}

pub struct Answer {
    /// Empty for `SWAP`.
    pub points: Vec<Coordinates>,
    pub thought: Thought,
    pub elapsed: Duration,
}

enum StartFailure {
    Refused(String),
    Silent(Silence),
}

/// An entrant's process, launched when a game needs it and again after any fault.
pub struct Engine<'a> {
    pub entrant: &'a Entrant,
    pub log: Transcript,
    launch: &'a Launch,
    stop: &'a AtomicBool,
    connection: Option<Connection<'a>>,
    takes_second_start: bool,
    answers_about: bool,
    has_complained: bool,
    /// When the pause after its last move ends.
    rested: Instant,
    memory: Option<(Instant, Bytes)>,
}

impl<'a> Engine<'a> {
    pub fn new(entrant: &'a Entrant, launch: &'a Launch, stop: &'a AtomicBool) -> Self {
        let (log, takes_second_start) = (Transcript::default(), !entrant.fresh);
        Self {
            entrant,
            log,
            launch,
            stop,
            connection: None,
            takes_second_start,
            answers_about: true,
            has_complained: false,
            rested: Instant::now(),
            memory: None,
        }
    }

    /// Gets the engine ready for a game, and tells how many attempts failed first.
    pub fn start_game(&mut self, settings: &Settings) -> Result<u32, Abort> {
        self.rest();
        let name = &self.entrant.name;
        let mut failures = 0;
        loop {
            let is_new = self.connection.is_none();
            let mut connection = self.connect()?;
            let problem = match self.greet(&mut connection, settings, is_new) {
                Ok(()) => {
                    self.connection = Some(connection);
                    return Ok(failures);
                }
                Err(StartFailure::Refused(line)) if is_new => {
                    return Err(anyhow!("engine {name:?} refused a {} board: {line}", settings.size).into());
                }
                Err(StartFailure::Refused(_)) => {
                    self.takes_second_start = false;
                    continue;
                }
                Err(StartFailure::Silent(silence)) => {
                    match failure(silence, self.entrant.limits.start_time.0) {
                        Failure::Stopped => return Err(Abort::Stopped),
                        Failure::Forfeit(_, problem) => problem,
                    }
                }
            };
            failures += 1;
            self.log.note('#', &format!("no start: it {problem}"));
            if failures == START_ATTEMPTS {
                return Err(anyhow!("engine {name:?} failed to start {failures} times: it {problem}").into());
            }
            log::info!("engine {name:?} is launched again: at START it {problem}");
        }
    }

    /// Sends a request that is answered by points or `SWAP`.
    pub fn ask(&mut self, request: &str, allowance: Duration) -> Result<Answer, Failure> {
        self.rest();
        let connection = self.connection.as_mut().expect("a game starts before its first request");
        let asked = Instant::now();
        connection.send(request, &mut self.log);
        let mut thought = Thought::default();
        // Engines complain of unknown INFO keys and then move, so stray lines only explain a silence.
        let mut stray: Option<String> = None;
        let points = loop {
            let line = match connection.receive(asked + allowance, &mut self.log) {
                Ok(line) => line,
                Err(silence) => return Err(with_last_words(failure(silence, allowance), stray)),
            };
            match Reply::parse(&line) {
                Reply::Points(points) => break points,
                Reply::Swap => break Vec::new(),
                Reply::Remark(remark) => thought.update(remark),
                Reply::Suggest(point) => connection.send(&format!("PLAY {point}\n"), &mut self.log),
                Reply::Ok | Reply::Error | Reply::Unknown | Reply::Other => stray = Some(line),
            }
        };
        let elapsed = asked.elapsed();
        self.rested = asked + elapsed + self.entrant.limits.pause.0;
        if elapsed > allowance {
            return Err(failure(Silence::Timeout, allowance));
        }
        Ok(Answer { points, thought, elapsed })
    }

    /// Ends a game, and tells the most memory that the process has used.
    pub fn finish_game(&mut self, forfeited: bool) -> Option<Bytes> {
        if self.memory.is_none_or(|(measured, _)| measured.elapsed() > MEMORY_INTERVAL) {
            let peak = self.connection.as_ref().and_then(Connection::peak_memory);
            self.memory = peak.map(|bytes| (Instant::now(), Bytes(bytes)));
        }
        if forfeited {
            self.connection = None;
        } else if !self.takes_second_start {
            self.quit();
        }
        self.memory.map(|(_, bytes)| bytes)
    }

    pub fn quit(&mut self) {
        if let Some(connection) = self.connection.take() {
            connection.close(&mut self.log);
        }
    }

    fn rest(&self) {
        std::thread::sleep(self.rested.saturating_duration_since(Instant::now()));
    }

    fn connect(&mut self) -> anyhow::Result<Connection<'a>> {
        if let Some(connection) = self.connection.take() {
            return Ok(connection);
        }
        self.memory = None;
        let program = self.launch.program().display();
        self.log.note('#', &format!("launching {program}"));
        let open = || anyhow::Ok(Connection::open(self.launch.command()?, self.stop)?);
        open().with_context(|| format!("engine {:?}: cannot run {program}", self.entrant.name))
    }

    fn greet(
        &mut self,
        connection: &mut Connection,
        settings: &Settings,
        is_new: bool,
    ) -> Result<(), StartFailure> {
        let (width, height) = (settings.size.width(), settings.size.height());
        let start = if width == height {
            format!("START {width}\n")
        } else {
            format!("RECTSTART {width},{height}\n")
        };
        let deadline = Instant::now() + self.entrant.limits.start_time.0;
        connection.send(&start, &mut self.log);
        loop {
            let line = connection.receive(deadline, &mut self.log).map_err(StartFailure::Silent)?;
            match Reply::parse(&line) {
                Reply::Ok => break,
                Reply::Error | Reply::Unknown => return Err(StartFailure::Refused(excerpt(&line))),
                _ => {}
            }
        }
        connection.send(&info_lines(self.entrant, settings), &mut self.log);
        if is_new && self.answers_about {
            self.await_readiness(connection).map_err(StartFailure::Silent)?;
        }
        Ok(())
    }

    /// INFO has no answer, yet can make a new process allocate or load. The answer to ABOUT shows
    /// that this is over, so that it is not charged to the first move.
    fn await_readiness(&mut self, connection: &mut Connection) -> Result<(), Silence> {
        let deadline = Instant::now() + ABOUT_PATIENCE.min(self.entrant.limits.start_time.0);
        connection.send("ABOUT\n", &mut self.log);
        while self.answers_about {
            match connection.receive(deadline, &mut self.log) {
                Ok(line) => match Reply::parse(&line) {
                    Reply::Remark(_) => {}
                    Reply::Error => self.relay_complaint(excerpt(&line)),
                    _ => break,
                },
                Err(Silence::Timeout) => self.answers_about = false,
                Err(silence) => return Err(silence),
            }
        }
        Ok(())
    }

    fn relay_complaint(&mut self, complaint: String) {
        if !std::mem::replace(&mut self.has_complained, true) {
            log::warn!("engine {:?} answered its settings with: {complaint}", self.entrant.name);
        }
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        self.quit();
    }
}

fn info_lines(entrant: &Entrant, settings: &Settings) -> String {
    let limits = &entrant.limits;
    let milliseconds = |span: Span| span.0.as_millis() as u64;
    let values = [
        ("rule", Some(settings.rule.number().into())),
        // Without this key, an engine may fall back on a move limit of its own.
        ("timeout_turn", limits.turn_time.or(limits.game_time).map(milliseconds)),
        ("timeout_match", Some(limits.game_time.map_or(0, milliseconds))),
        ("time_increment", Some(milliseconds(limits.increment)).filter(|&increment| increment > 0)),
        ("max_depth", limits.depth.map(u64::from)),
        ("max_node", limits.nodes),
        ("max_memory", Some(limits.memory.0)),
        ("thread_num", limits.threads.map(|threads| threads as u64)),
        ("game_type", Some(1)),
    ];
    let mut lines = String::new();
    for (key, value) in values.into_iter().filter_map(|(key, value)| Some((key, value?))) {
        _ = writeln!(lines, "INFO {key} {value}");
    }
    for extra in &entrant.info {
        _ = writeln!(lines, "INFO {extra}");
    }
    lines
}

fn failure(silence: Silence, allowance: Duration) -> Failure {
    let (ending, problem) = match silence {
        Silence::Stopped => return Failure::Stopped,
        Silence::Timeout => (Ending::Time, format!("did not answer within {} ms", allowance.as_millis())),
        Silence::Flood => {
            (Ending::Flood, format!("wrote over {} without an answer", Bytes(FLOOD_BYTES as u64)))
        }
        Silence::Ended(how) => (Ending::Crash, how),
    };
    Failure::Forfeit(ending, problem)
}

fn with_last_words(failure: Failure, stray: Option<String>) -> Failure {
    let (Failure::Forfeit(ending, problem), Some(line)) = (&failure, stray) else { return failure };
    let refused = *ending == Ending::Time && matches!(Reply::parse(&line), Reply::Error | Reply::Unknown);
    let problem = format!("said \"{}\" and {problem}", excerpt(&line));
    Failure::Forfeit(if refused { Ending::Error } else { *ending }, problem)
}

/// The start of an engine's line, safe to show on a terminal.
fn excerpt(line: &str) -> String {
    line.chars().take(200).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
