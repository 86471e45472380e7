//! Carries out commands, one at a time and in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use thiserror::Error;

use super::inbox::{Inbox, Incoming};
use super::output::Output;
use super::settings::Settings;
use super::stones::{StoneError, Stones};
use crate::game::{Point, RuleError, Size};
use crate::protocol::{Command, Owner, Reply};
use crate::search::{Report, Request, Searcher, Stop};

/// Why a well-formed command was refused. The position is then unchanged.
#[derive(Debug, Error)]
enum Refusal {
    #[error("there is no board yet: send START first")]
    NotStarted,
    #[error("BEGIN needs an empty board")]
    AlreadyBegun,
    #[error("the board is full")]
    BoardFull,
    #[error(transparent)]
    Stone(#[from] StoneError),
    #[error(transparent)]
    Rule(#[from] RuleError),
}

/// When a search's clock began to run, and how to cut it short.
struct Turn {
    started: Instant,
    stop: Stop,
}

pub struct Brain {
    settings: Settings,
    searcher: Searcher,
    stones: Option<Stones>,
    output: Output,
    /// A request that queued behind another is timed from that one's answer.
    last_answer: Instant,
}

impl Brain {
    /// Runs until END, the end of input, or the end of output.
    pub fn serve(settings: Settings, inbox: Inbox, launched: Instant) {
        let (searcher, output) = (Searcher::new(settings.config(0)), Output::new(inbox.ending));
        let mut brain = Self { settings, searcher, stones: None, output, last_answer: launched };
        for Incoming { command, arrived, stop } in inbox.commands {
            let turn = Turn { started: arrived.max(brain.last_answer), stop };
            match command {
                Ok(Command::End) => break,
                Ok(command) => brain.apply(command, &turn).unwrap_or_else(|refusal| {
                    brain.output.send(&Reply::Error(refusal.to_string()));
                }),
                Err(error) => brain.output.send(&error.into()),
            }
            turn.stop.stop();
            if brain.output.is_closed() {
                break;
            }
        }
    }

    fn apply(&mut self, command: Command, turn: &Turn) -> Result<(), Refusal> {
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => {
                let size = self.stones()?.size();
                self.start(size);
            }
            Command::Begin if !self.stones()?.is_empty() => return Err(Refusal::AlreadyBegun),
            Command::Begin => {
                let stones = self.stones()?.clone();
                self.answer(stones, turn)?;
            }
            Command::Turn(coord) => {
                let mut stones = self.stones()?.clone();
                stones.add(coord, Owner::Opponent)?;
                self.answer(stones, turn)?;
            }
            Command::Board(list) => {
                let stones = Stones::listed(self.stones()?.size(), &list)?;
                self.answer(stones, turn)?;
            }
            Command::Takeback(coord) => {
                self.stones()?.remove(coord)?;
                self.output.send(&Reply::Ok);
            }
            Command::Play(coord) => {
                let point = self.stones()?.add(coord, Owner::Us)?;
                self.output.send(&Reply::Move(point));
            }
            Command::Info(setting) => self.settings.apply(setting),
            Command::About => self.output.send(&Reply::About),
            // The inbox has acted on these already.
            Command::Stop | Command::End => {}
        }
        Ok(())
    }

    fn stones(&mut self) -> Result<&mut Stones, Refusal> {
        self.stones.as_mut().ok_or(Refusal::NotStarted)
    }

    fn start(&mut self, size: Size) {
        self.stones = Some(Stones::new(size));
        self.settings.clock.start_game();
        self.searcher.clear();
        self.fit_searcher(0);
        self.output.send(&Reply::Ok);
    }

    fn fit_searcher(&mut self, current_hash_bytes: usize) {
        let (old, new) = (self.searcher.config(), self.settings.config(current_hash_bytes));
        if (old.hash_bytes, old.threads, &old.params) != (new.hash_bytes, new.threads, &new.params) {
            log::info!("{} threads, {} bytes of hash", new.threads, new.hash_bytes);
            self.searcher = Searcher::new(new);
        }
    }

    /// Moves in a new position, which replaces the old one only if that works.
    fn answer(&mut self, mut stones: Stones, turn: &Turn) -> Result<(), Refusal> {
        let position = stones.position(self.settings.rule()?);
        let any_point = position.grid.empty_points().next().ok_or(Refusal::BoardFull)?;
        for complaint in std::mem::take(&mut self.settings.complaints) {
            self.output.send(&Reply::Message(complaint));
        }
        self.fit_searcher(self.searcher.config().hash_bytes);
        let request = Request {
            recent: &stones.moves(),
            stop: turn.stop.clone(),
            draw_at_stones: self.settings.draw_at_stones(&position),
            ..Request::new(&position, self.settings.limits(&position, turn.started.elapsed()))
        };
        // When every point is a foul, the protocol still wants a move.
        let point = self.think(&request).or_else(|| position.legal_moves().next()).unwrap_or(any_point);
        stones.add(point.into(), Owner::Us)?;
        self.stones = Some(stones);
        self.output.send_unless_ending(&Reply::Move(point));
        self.last_answer = Instant::now();
        self.settings.clock.spend(self.last_answer - turn.started);
        Ok(())
    }

    fn think(&mut self, request: &Request) -> Option<Point> {
        let (output, is_watched) = (&mut self.output, self.settings.is_opponent_human);
        let mut nodes_shown = None;
        let mut show = |report: &Report| {
            if nodes_shown.replace(report.nodes) != Some(report.nodes) {
                output.send_report(report);
            }
        };
        // Should the search ever panic, a poor move is still better than a forfeit.
        let search = || {
            self.searcher.search(request, &mut |report| {
                if is_watched {
                    show(report)
                }
            })
        };
        let report = catch_unwind(AssertUnwindSafe(search)).ok()?;
        show(&report);
        report.best_move()
    }
}
