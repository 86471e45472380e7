//! The engine's side of the NBoard protocol.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;

use super::input::read_line;
use super::options::EngineOptions;
use crate::reversi::eval::Score;
use crate::reversi::kernels::Scalar;
use crate::reversi::protocol::nboard::{Command, Reply};
use crate::reversi::record::{Note, Record};
use crate::reversi::rules::Position;
use crate::reversi::search::{Analysis, Config, Engine, Limits, forced_move};

/// For a search that nothing else limits.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Kept back from a move's time, for the pipes and a busy machine.
const RESERVE: Duration = Duration::from_millis(15);
/// A script that sends all its commands at once still gets its short searches whole.
const GRACE_AFTER_PING: Duration = Duration::from_millis(100);
const GRACE_AFTER_CLOSE: Duration = Duration::from_secs(5);

/// Speak the NBoard protocol on standard input and output
#[derive(Args)]
pub struct NboardCommand {
    /// Search depth, until the interface sets another
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The most time for a move, for which the protocol has no command
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    move_time: Option<Duration>,
    #[command(flatten)]
    engine: EngineOptions,
}

impl NboardCommand {
    pub fn run(self) -> Result<()> {
        let mut session = Session {
            engine: Engine::new(self.engine.config()?),
            record: Record::default(),
            depth: self.depth,
            move_time: self.move_time,
            nodes: None,
            inbox: Arc::default(),
        };
        let (sender, commands) = mpsc::channel();
        let inbox = session.inbox.clone();
        thread::spawn(move || inbox.read_commands(&sender));
        for (number, command) in commands {
            let outcome = match command {
                Ok(Command::Quit) => break,
                command => command.and_then(|command| session.obey(command)),
            };
            if let Err(error) = &outcome {
                send(Reply::Status(format!("error: {error:#}")))?;
            }
            outcome.with_context(|| format!("line {number}"))?;
        }
        Ok(())
    }
}

/// What a running search must know of the commands that wait behind it.
#[derive(Default)]
struct Inbox {
    interruptions: AtomicUsize,
    closed_at: OnceLock<Instant>,
}

impl Inbox {
    fn read_commands(&self, sender: &mpsc::Sender<(usize, Result<Command>)>) {
        for (number, line) in (1..).zip(std::iter::from_fn(|| read_line().transpose())) {
            let Some(command) = line.and_then(|line| Ok(Command::parse(&line)?)).transpose() else {
                continue;
            };
            let has_failed = command.is_err();
            if matches!(command, Ok(Command::Ping(_) | Command::Quit) | Err(_)) {
                self.interruptions.fetch_add(1, Relaxed);
            }
            if sender.send((number, command)).is_err() || has_failed {
                break;
            }
        }
        self.closed_at.get_or_init(Instant::now);
    }

    fn interrupts(&self, started: Instant) -> bool {
        (self.interruptions.load(Relaxed) > 0 && started.elapsed() >= GRACE_AFTER_PING)
            || self.closed_at.get().is_some_and(|&closed| closed.max(started).elapsed() >= GRACE_AFTER_CLOSE)
    }
}

struct Session {
    engine: Engine,
    record: Record,
    depth: Option<u32>,
    move_time: Option<Duration>,
    nodes: Option<u64>,
    inbox: Arc<Inbox>,
}

impl Session {
    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Hello => send(Reply::Name("Fivefold".to_owned()))?,
            Command::SetDepth(depth) => self.depth = Some(depth),
            Command::SetMoveTime(time) => self.move_time = Some(time),
            Command::SetNodes(nodes) => self.nodes = Some(nodes),
            Command::SetThreads(threads) => {
                self.engine = Engine::new(Config { threads, ..self.engine.config().clone() });
            }
            Command::SetGame(record) => self.record = record,
            Command::Move(played, note) => self.record.push(played, note)?,
            Command::Go => self.go()?,
            Command::Hint(lines) => drop(self.think(Limits { lines, ..self.limits(None) })?),
            Command::Analyze => self.analyze()?,
            Command::Ping(token) => {
                self.inbox.interruptions.fetch_sub(1, Relaxed);
                send(Reply::Pong(token))?;
            }
            Command::Learn => send(Reply::Learned)?,
            Command::Quit => {}
        }
        Ok(())
    }

    fn go(&mut self) -> Result<()> {
        let position = self.record.game.position();
        if let Some(forced) = forced_move(position) {
            return send(Reply::Move(forced, Note::default()));
        }
        // An interface that plays by depth alone may give its games a clock of zero.
        let has_no_clock =
            self.depth.is_some() && self.record.tag("TI").is_some_and(|time| time.trim() == "0");
        let clock = self.record.time_left(position.to_move()).filter(|_| !has_no_clock);
        let analysis = self.think(self.limits(clock))?;
        let note = Note { score: analysis.score().map(Score::discs), time: Some(analysis.time) };
        send(Reply::Move(analysis.best_move(), note))
    }

    /// `clock` is the mover's time for the rest of the game.
    fn limits(&self, clock: Option<Duration>) -> Limits {
        let share = clock.map(|left| share_of_clock(left, self.record.game.position()));
        let mut time = self.move_time.into_iter().chain(share.map(|share| 2 * share)).min();
        if time.is_none() && self.depth.is_none() && self.nodes.is_none() {
            time = Some(DEFAULT_TIME);
        }
        Limits {
            time: time.map(|time| time - RESERVE.min(time / 8)),
            pace: share.map(|share| share * 2 / 3),
            nodes: self.nodes,
            ..self.depth.map_or_else(Limits::default, Limits::to_depth)
        }
    }

    fn think(&mut self, limits: Limits) -> Result<Analysis> {
        send(Reply::Status("Thinking".to_owned()))?;
        let (position, started, inbox) = (self.record.game.position(), Instant::now(), &self.inbox);
        let (mut sent, mut last_lines) = (Ok(()), Vec::new());
        let analysis = self.engine.search(position, limits, &|| inbox.interrupts(started), |progress| {
            sent = send_lines(progress);
            last_lines.clone_from(&progress.lines);
        });
        sent?;
        if analysis.lines != last_lines {
            send_lines(&analysis)?;
        }
        send(Reply::NodeStats { nodes: analysis.nodes, time: analysis.time })?;
        send(Reply::Status(String::new()))?;
        Ok(analysis)
    }

    fn analyze(&mut self) -> Result<()> {
        let (limits, started, inbox) = (self.limits(None), Instant::now(), &self.inbox);
        let should_stop = || inbox.interrupts(started);
        for (moves_made, position) in self.record.game.positions().iter().enumerate().rev() {
            let score = self.engine.search(position, limits, &should_stop, |_| {}).score();
            if should_stop() {
                break;
            }
            let score =
                score.unwrap_or_else(|| self.engine.config().evaluation.evaluate(Scalar, position.board()));
            send(Reply::Analysis { moves_made, score: score.discs() })?;
        }
        Ok(())
    }
}

/// What one move may take on average. Once the game is solved, moves take next to nothing.
fn share_of_clock(left: Duration, position: &Position) -> Duration {
    const SOLVED_AT_ONCE: u32 = 14;
    const SPARE_MOVES: u32 = 4;
    let empties = position.board().empty_count();
    let overhead = RESERVE * empties.div_ceil(2);
    left.saturating_sub(overhead).max(left / 4) / (empties.saturating_sub(SOLVED_AT_ONCE) / 2 + SPARE_MOVES)
}

fn send_lines(analysis: &Analysis) -> Result<()> {
    let depth = if analysis.is_exact { "100%".to_owned() } else { analysis.depth.to_string() };
    for line in &analysis.lines {
        send(Reply::Search { line: line.moves.clone(), score: line.score.discs(), depth: depth.clone() })?;
    }
    Ok(())
}

fn send(reply: Reply) -> Result<()> {
    Ok(writeln!(io::stdout(), "{reply}")?)
}
