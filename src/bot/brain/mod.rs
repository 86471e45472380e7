//! Carries out commands, one at a time and in order.

mod thinking;
mod yixin;

use std::time::Instant;

use thiserror::Error;

use super::inbox::{Inbox, Incoming};
use super::output::Output;
use super::settings::Settings;
use super::stones::{StoneError, Stones};
use crate::game::{RuleError, Size};
use crate::player::swap2::Decision;
use crate::protocol::{Command, Dialect, Owner, Reply};
use crate::search::{Handle, Searcher};
use thinking::Goal;

/// Why a well-formed command was refused. The position is then unchanged.
#[derive(Debug, Error)]
enum Refusal {
    #[error("there is no board yet: send START first")]
    NotStarted,
    #[error("BEGIN needs an empty board")]
    AlreadyBegun,
    #[error("the board is full")]
    BoardFull,
    #[error("a Swap2 opening has 0, 3 or 5 stones, not {0}")]
    Swap2Length(usize),
    #[error("this step of Swap2 needs {expected} stones, not {found}")]
    Swap2Step { expected: usize, found: usize },
    #[error(transparent)]
    Stone(#[from] StoneError),
    #[error(transparent)]
    Rule(#[from] RuleError),
}

/// When a search's clock began to run, and how to cut it short.
struct Turn {
    started: Instant,
    handle: Handle,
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
        let (searcher, output) = (Searcher::new(settings.config()), Output::new(inbox.ending));
        let mut brain = Self { settings, searcher, stones: None, output, last_answer: launched };
        for Incoming { command, arrived, handle } in inbox.commands {
            let turn = Turn { started: arrived.max(brain.last_answer), handle };
            match command {
                Ok(Command::End) => break,
                Ok(command) => brain.apply(command, &turn).unwrap_or_else(|refusal| {
                    brain.output.send(&Reply::Error(refusal.to_string()));
                }),
                Err(error) => brain.output.send(&error.into()),
            }
            turn.handle.stop();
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
            Command::Begin if self.stones()?.count() > 0 => return Err(Refusal::AlreadyBegun),
            Command::Begin => {
                let stones = self.stones()?.clone();
                self.answer(stones, Goal::Play, turn)?;
            }
            Command::Turn(coord) => {
                let mut stones = self.stones()?.clone();
                stones.add(coord, Owner::Opponent)?;
                self.answer(stones, Goal::Play, turn)?;
            }
            Command::Board(list) => {
                let stones = Stones::listed(self.stones()?.size(), &list)?;
                self.answer(stones, Goal::Play, turn)?;
            }
            Command::Swap2(moves) => {
                let stones = Stones::alternating(self.stones()?.size(), &moves)?;
                let reply = match self.decide_swap2(stones, turn)? {
                    Decision::TakeBlack => Reply::Swap,
                    decision => Reply::Moves(decision.stones().to_vec()),
                };
                self.output.send_unless_ending(&reply);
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
            Command::Yixin(command) => self.apply_yixin(command, turn)?,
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
        // Yixin-Board sends START with every position, and clears the hash table when it wants to.
        if self.settings.dialect != Dialect::Yixin {
            self.searcher.clear();
        }
        self.output.send(&Reply::Ok);
    }

    fn fit_searcher(&mut self) {
        let (old, new) = (self.searcher.config(), self.settings.config());
        if (old.hash_bytes, old.threads, &old.params) != (new.hash_bytes, new.threads, &new.params) {
            log::info!("{} threads, {} bytes of hash", new.threads, new.hash_bytes);
            self.searcher = Searcher::new(new);
        }
    }
}
