//! A round: play on the board, with the seats' clocks, their proposals and the arbiter's rulings.

use std::time::Duration;

use serde::Serialize;
use thiserror::Error;

use super::action::{Action, Deed, Event, Proposal, Ruling};
use super::clock::{Clock, ClockReading};
use super::course::Course;
use super::ending::{Ending, Reason};
use super::play::Play;
use super::prompt::Prompt;
use super::refusal::Refusal;
use super::seat::{BySeat, Seat};
use super::terms::{Terms, TermsError};

/// A proposal that waits for its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
pub struct Pending {
    pub by: Seat,
    pub proposal: Proposal,
}

/// An answer to a prompt that has not been taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Taken {
    pub prompt: Prompt,
    pub action: Action,
    /// What the seat's clock was charged for it.
    pub time: Duration,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ReplayError {
    #[error(transparent)]
    Terms(#[from] TermsError),
    #[error("event {number}: {refusal}")]
    Event { number: usize, refusal: Refusal },
}

/// Times count from the start of the round, in whole microseconds. One that lies before the last
/// event is taken as that event's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    terms: Terms,
    play: Play,
    history: Vec<Taken>,
    clocks: BySeat<Clock>,
    /// The most turns that the game has had, so that a take-back does not stop the clocks again.
    most_turns: u32,
    time: Duration,
    is_paused: bool,
    pending: Option<Pending>,
    /// An ending that did not come from play on the board.
    declared: Option<Ending>,
}

impl Round {
    pub fn new(terms: Terms) -> Result<Self, TermsError> {
        Ok(Self {
            play: Play::new(&terms)?,
            terms,
            history: Vec::new(),
            clocks: BySeat::default(),
            most_turns: 0,
            time: Duration::ZERO,
            is_paused: false,
            pending: None,
            declared: None,
        })
    }

    /// The round that gave these events. Without the last one, a finished game is open again.
    pub fn replay(terms: Terms, events: &[Event]) -> Result<Self, ReplayError> {
        let mut round = Self::new(terms)?;
        for (index, event) in events.iter().enumerate() {
            round
                .apply(event.deed, event.at)
                .map_err(|refusal| ReplayError::Event { number: index + 1, refusal })?;
        }
        Ok(round)
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The board, in either game.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// The stones, colours and offers, for code that serves gomoku alone.
    ///
    /// # Panics
    /// If the game is Reversi.
    pub fn course(&self) -> &Course {
        let Play::Gomoku(course) = &self.play else { panic!("the game is not gomoku") };
        course
    }

    pub fn history(&self) -> &[Taken] {
        &self.history
    }

    pub fn ending(&self) -> Option<Ending> {
        self.declared.or_else(|| self.play.ending())
    }

    /// `None` once the game is over.
    pub fn prompt(&self) -> Option<Prompt> {
        self.play.prompt().filter(|_| self.declared.is_none())
    }

    pub fn pending(&self) -> Option<Pending> {
        self.pending
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// The time of the last event. A program that counts on from here after a restart charges no downtime.
    pub fn time(&self) -> Duration {
        self.time
    }

    pub fn clock(&self, seat: Seat, now: Duration) -> ClockReading {
        let (mut clock, is_running) = (self.clocks[seat], self.running_seat() == Some(seat));
        if is_running {
            clock.charge(now.saturating_sub(self.time));
        }
        clock.read(&self.terms.clocks[seat], is_running)
    }

    /// The last moment at which the seat to act may do so, tolerance included.
    pub fn deadline(&self) -> Option<Duration> {
        let seat = self.running_seat()?;
        Some(self.time.saturating_add(self.clocks[seat].allowance(&self.terms.clocks[seat])?))
    }

    pub fn can_take_back(&self, seat: Seat) -> bool {
        self.last_decision_of(seat).is_some()
    }

    /// After the deadline every action is refused, and it is for the arbiter to flag.
    pub fn act(&mut self, seat: Seat, action: Action, now: Duration) -> Result<Event, Refusal> {
        self.apply(Deed::Action { seat, action }, now)
    }

    /// Takes all of the actions, or none.
    pub fn act_all(&mut self, seat: Seat, actions: &[Action], now: Duration) -> Result<Vec<Event>, Refusal> {
        let mut round = self.clone();
        let events = actions.iter().map(|&action| round.act(seat, action, now)).collect::<Result<_, _>>()?;
        *self = round;
        Ok(events)
    }

    pub fn rule(&mut self, ruling: Ruling, now: Duration) -> Result<Event, Refusal> {
        self.apply(Deed::Ruling { ruling }, now)
    }

    fn apply(&mut self, deed: Deed, now: Duration) -> Result<Event, Refusal> {
        let prompt = self.prompt().ok_or(Refusal::GameOver)?;
        let now = Duration::new(now.as_secs(), now.subsec_micros() * 1000).max(self.time);
        let deadline = self.deadline();
        let before = (self.clocks, self.time);
        if let Some(seat) = self.running_seat() {
            self.clocks[seat].charge(now - self.time);
        }
        self.time = now;
        // Each of these changes the round only once it can no longer refuse.
        let result = match deed {
            Deed::Action { .. } if deadline.is_some_and(|deadline| now > deadline) => Err(Refusal::OutOfTime),
            Deed::Action { seat, action } => self.take_action(prompt, seat, action),
            Deed::Ruling { ruling } => {
                self.take_ruling(prompt, ruling, deadline.is_some_and(|deadline| now >= deadline))
            }
        };
        if result.is_err() {
            (self.clocks, self.time) = before;
        } else if self.ending().is_some() {
            self.pending = None;
        }
        result.map(|()| Event { at: now, deed })
    }

    fn take_ruling(&mut self, prompt: Prompt, ruling: Ruling, is_time_up: bool) -> Result<(), Refusal> {
        match ruling {
            Ruling::Flag if !is_time_up => return Err(Refusal::TimeRemains),
            Ruling::Flag => self.declared = Some(Ending::lost_by(prompt.seat, Reason::Time)),
            Ruling::Pause if self.is_paused => return Err(Refusal::Paused),
            Ruling::Pause if is_time_up => return Err(Refusal::OutOfTime),
            Ruling::Pause => self.is_paused = true,
            Ruling::Resume if !self.is_paused => return Err(Refusal::NotPaused),
            Ruling::Resume => self.is_paused = false,
            Ruling::End { ending } => self.declared = Some(ending),
        }
        Ok(())
    }

    fn take_action(&mut self, prompt: Prompt, seat: Seat, action: Action) -> Result<(), Refusal> {
        match action {
            Action::Resign => self.declared = Some(Ending::lost_by(seat, Reason::Resignation)),
            Action::Propose { .. } if self.pending.is_some() => return Err(Refusal::ProposalPending),
            Action::Propose { proposal: Proposal::TakeBack } if !self.can_take_back(seat) => {
                return Err(Refusal::NothingToTakeBack);
            }
            Action::Propose { proposal } => self.pending = Some(Pending { by: seat, proposal }),
            Action::Accept => {
                let pending =
                    self.pending.take_if(|pending| pending.by != seat).ok_or(Refusal::NoProposal)?;
                match pending.proposal {
                    Proposal::Draw => self.declared = Some(Ending::drawn(Reason::Agreement)),
                    Proposal::TakeBack => self.take_back(pending.by),
                }
            }
            Action::Decline => _ = self.pending.take().ok_or(Refusal::NoProposal)?,
            _ if seat != prompt.seat => return Err(Refusal::OutOfTurn),
            _ if self.is_paused => return Err(Refusal::Paused),
            _ => self.answer(prompt, action)?,
        }
        Ok(())
    }

    fn answer(&mut self, prompt: Prompt, action: Action) -> Result<(), Refusal> {
        self.play.apply(action)?;
        let seat = prompt.seat;
        self.pending.take_if(|pending| *pending != Pending { by: seat, proposal: Proposal::Draw });
        if let Action::Withdraw { point } = action {
            // It is as if the offer had never been made, except that the clock runs on.
            self.history.retain(|taken| taken.action != Action::Offer { point });
            return Ok(());
        }
        self.history.push(Taken { prompt, action, time: self.clocks[seat].end_move() });
        if self.play.prompt().is_some_and(|next| next.seat != seat) {
            let turns = self.history.chunk_by(|a, b| a.prompt.seat == b.prompt.seat).count() as u32;
            self.most_turns = self.most_turns.max(turns);
            // Turns alternate, so every other one of the timed turns was this seat's.
            self.clocks[seat].earn_increments(turns.saturating_sub(self.terms.untimed_turns).div_ceil(2));
        }
        Ok(())
    }

    /// Time that was spent stays spent.
    fn take_back(&mut self, seat: Seat) {
        self.history.truncate(self.last_decision_of(seat).expect("the proposal was checked"));
        self.play = Play::new(&self.terms).expect("the terms were checked");
        for taken in &self.history {
            self.play.apply(taken.action).expect("it was accepted before");
        }
        for seat in Seat::BOTH {
            self.clocks[seat].end_move();
        }
    }

    fn last_decision_of(&self, seat: Seat) -> Option<usize> {
        self.history.iter().rposition(|taken| taken.prompt.seat == seat)
    }

    fn running_seat(&self) -> Option<Seat> {
        let is_running = !self.is_paused && self.most_turns >= self.terms.untimed_turns;
        self.prompt().filter(|_| is_running).map(|prompt| prompt.seat)
    }
}
