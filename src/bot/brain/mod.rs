//! Carries out commands, one at a time and in order.

mod opening;
mod thinking;
mod yixin;

use std::time::Instant;

use fastrand::Rng;
use thiserror::Error;

use super::inbox::{Inbox, Incoming};
use super::output::Output;
use super::pondering::Ponder;
use super::settings::Settings;
use super::stones::{StoneError, Stones};
use crate::game::{RuleError, Size};
use crate::protocol::{Command, Dialect, Owner, Reply, YixinCommand};
use crate::round::{self, TermsError};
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
    #[error("this step of Soosorv needs {expected}, not {found} points")]
    SoosorvStep { expected: &'static str, found: usize },
    #[error("action {number} of the opening: {cause}")]
    Action { number: usize, cause: round::Refusal },
    #[error("the opening is over: ask for a move with BOARD")]
    OpeningOver,
    #[error(transparent)]
    Terms(#[from] TermsError),
    #[error(transparent)]
    Stone(#[from] StoneError),
    #[error(transparent)]
    Rule(#[from] RuleError),
}

/// When a request came, and how to cut its search short.
struct Turn {
    arrived: Instant,
    handle: Handle,
}

pub struct Brain {
    settings: Settings,
    searcher: Searcher,
    /// That this searcher has fewer threads than were asked for.
    has_told_of_threads: bool,
    /// That the book does not fit this game.
    has_told_of_book: bool,
    stones: Option<Stones>,
    output: Output,
    rng: Rng,
    /// What to search until the next command comes.
    ponder: Option<Ponder>,
}

impl Brain {
    pub fn new(settings: Settings, output: Output) -> Self {
        let searcher = Searcher::new(settings.config());
        Self {
            settings,
            searcher,
            has_told_of_threads: false,
            has_told_of_book: false,
            stones: None,
            output,
            rng: Rng::new(),
            ponder: None,
        }
    }

    /// Runs until END, the end of input, or the end of output.
    pub fn serve(mut self, inbox: Inbox) {
        for Incoming { command, arrived, handle, next_input } in inbox {
            // Under renju, Yixin-Board asks for the fouls after each of our moves.
            if command != Ok(Command::Yixin(YixinCommand::ShowForbidden)) {
                self.ponder = None;
            }
            let turn = Turn { arrived, handle };
            match command {
                Ok(Command::End) => break,
                Ok(command) => self.apply(command, &turn).unwrap_or_else(|refusal| {
                    self.output.send(&Reply::Error(refusal.to_string()));
                }),
                Err(error) => self.output.send(&error.into()),
            }
            turn.handle.stop();
            if self.output.is_closed() {
                break;
            }
            self.guard(|Self { ponder, searcher, .. }| {
                ponder.iter().for_each(|ponder| ponder.run(searcher, &next_input));
            });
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
                let stones = self.stones()?.with_reply(coord)?;
                self.answer(stones, Goal::Play, turn)?;
            }
            Command::Board(list) => {
                let stones = Stones::listed(self.stones()?.size(), &list)?;
                self.answer(stones, Goal::Play, turn)?;
            }
            Command::Swap2(moves) => self.answer_swap2(&moves, turn)?,
            Command::Opening(rule, history) => self.answer_opening(rule, &history, turn)?,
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
            self.has_told_of_book = false;
        }
        self.output.send(&Reply::Ok);
    }

    fn fit_searcher(&mut self) {
        let (old, new) = (self.searcher.config(), self.settings.config());
        if (old.hash_bytes, old.threads, &old.params) != (new.hash_bytes, new.threads, &new.params) {
            log::info!("{} threads, {} bytes of hash", new.threads, new.hash_bytes);
            (self.searcher, self.has_told_of_threads) = (Searcher::new(new), false);
        }
        let (wanted, started) = (self.searcher.config().threads, self.searcher.thread_count());
        if started < wanted && !std::mem::replace(&mut self.has_told_of_threads, true) {
            self.settings.complain(format!("the system has room for only {started} of {wanted} threads"));
        }
    }
}
