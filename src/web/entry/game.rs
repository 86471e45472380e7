//! A game that is played here: a [`Round`], who sits at it, and the Undo and Redo of a local game.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::player::Level;
use crate::record;
use crate::round::{
    Action, BySeat, Deed, Ending, Event, GameKind, Proposal, Reason, Round, Ruling, Seat, Terms,
};
use crate::web::wire::{Code, Decided, GameEnd, Pause, Player, Refusal, TableTerms};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameStart {
    pub terms: Terms,
    pub players: BySeat<Player>,
    pub table: Option<TableTerms>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameChange {
    Event(Event),
    /// The event that ended the game is struck out.
    Reopen,
    /// What Redo would play, the next action last.
    Redoable(Vec<Action>),
}

#[derive(Clone)]
pub struct LiveGame {
    players: BySeat<Player>,
    table: Option<TableTerms>,
    round: Round,
    /// Both seats have had a turn, even if it was taken back.
    has_begun: bool,
    events: Vec<Event>,
    redoable: Vec<Action>,
    version: u32,
    /// The round's time at one moment. It counts on from there, so downtime is never charged.
    wound: (Instant, Duration),
    /// Why the round is paused, if it is.
    pause: Pause,
    /// The changes made since they were last taken.
    changes: Vec<GameChange>,
}

impl LiveGame {
    pub fn new(GameStart { terms, players, table }: GameStart) -> Result<Self, Refusal> {
        Ok(Self {
            players,
            table,
            round: Round::new(terms)?,
            has_begun: false,
            events: Vec::new(),
            redoable: Vec::new(),
            version: 0,
            wound: (Instant::now(), Duration::ZERO),
            pause: Pause::Away,
            changes: Vec::new(),
        })
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat]
    }

    /// For a game between two people on a site.
    pub fn table(&self) -> Option<TableTerms> {
        self.table
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn forget_names(&mut self, is_gone: impl Fn(Seat) -> bool) {
        for seat in Seat::BOTH.into_iter().filter(|&seat| is_gone(seat)) {
            self.players[seat].name = None;
        }
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn now(&self) -> Duration {
        self.wound.1 + self.wound.0.elapsed()
    }

    /// When the seat to act loses on time.
    pub fn deadline(&self) -> Option<Instant> {
        self.wound.0.checked_add(self.round.deadline()?.saturating_sub(self.wound.1))
    }

    pub fn paused(&self) -> Option<Pause> {
        (self.round.is_paused() && self.round.ending().is_none()).then_some(self.pause)
    }

    pub fn result(&self) -> Option<GameEnd> {
        let ending = self.round.ending()?;
        let winner = ending.winner.map(|seat| self.round.play().side_of(seat));
        Some(GameEnd { winner, reason: ending.reason })
    }

    /// The seat and level of the computer, if it should be thinking.
    pub fn computer_to_act(&self) -> Option<(Seat, Level)> {
        let seat = self.round.prompt().filter(|_| !self.round.is_paused())?.seat;
        Some((seat, self.players[seat].level?))
    }

    /// Every move with its thinking time. Those that the game started with have none.
    pub fn moves(&self) -> Vec<(record::Move, Option<Duration>)> {
        let given = self.round.terms().fixed_opening.iter().map(|_| None);
        let made = self.round.history().iter().filter(|taken| is_a_move(taken.action));
        let mut times = given.chain(made.map(|taken| Some(taken.time)));
        let mut moves = Vec::new();
        for ply in self.round.play().plies() {
            // In Reversi a pass is made for the player.
            let is_forced = self.round.terms().game == GameKind::Reversi && ply.point.is_none();
            let time = if is_forced { Some(Duration::ZERO) } else { times.next().flatten() };
            moves.push((record::Move { side: ply.side, point: ply.point }, time));
        }
        moves
    }

    pub fn decisions(&self) -> Vec<Decided> {
        let is_a_decision = |action| !matches!(action, Action::Place { .. } | Action::Pass);
        let decisions = self.round.history().iter().filter(|taken| is_a_decision(taken.action));
        decisions
            .map(|taken| Decided {
                seat: taken.prompt.seat,
                moves: taken.prompt.move_number - 1,
                action: taken.action,
            })
            .collect()
    }

    pub fn can_undo(&self) -> bool {
        match self.round.ending() {
            _ if self.table.is_some() => false,
            Some(ending) if ending.reason == Reason::Recorded => false,
            Some(_) if self.round.play().ending().is_none() => true,
            _ => self.seat_to_undo().is_some(),
        }
    }

    pub fn can_redo(&self) -> bool {
        let fits = |&action: &Action| self.round.play().clone().apply(action).is_ok();
        self.round.ending().is_none() && self.redoable.last().is_some_and(fits)
    }

    /// Carries out a change that was made before.
    pub fn replay(&mut self, change: GameChange) -> Result<(), Refusal> {
        match change {
            GameChange::Event(event) => {
                self.perform(event.deed, event.at)?;
                self.wound = (Instant::now(), event.at);
            }
            GameChange::Reopen => self.reopen()?,
            GameChange::Redoable(actions) => self.redoable = actions,
        }
        self.changes.clear();
        Ok(())
    }

    pub fn take_changes(&mut self) -> Vec<GameChange> {
        std::mem::take(&mut self.changes)
    }

    /// So that no click lands on a board that it was not meant for.
    pub fn at_version(&mut self, version: u32) -> Result<&mut Self, Refusal> {
        if version == self.version { Ok(self) } else { Err(Code::Stale.because("the game has moved on")) }
    }

    /// A person answers the prompt, which also ends a pause.
    pub fn answer(&mut self, action: Action) -> Result<(), Refusal> {
        let seat = self.seat_to_act()?;
        self.expect_person(seat)?;
        if !answers_prompt(action) {
            return Err(Code::NotNow.because("that is no answer to the prompt"));
        }
        self.resume()?;
        self.act(seat, action)
    }

    pub fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.expect_person(seat)?;
        self.act(seat, Action::Resign)
    }

    pub fn act(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        self.perform(Deed::Action { seat, action }, self.now()).map_err(|refusal| refusal.at(action.point()))
    }

    /// Sets the time back, so that neither clock is charged for a move's way over the network.
    pub fn refund(&mut self, lag: Duration) {
        self.wound = (Instant::now(), self.now().saturating_sub(lag).max(self.round.time()));
    }

    pub fn end(&mut self, ending: Ending) -> Result<(), Refusal> {
        self.rule(Ruling::End { ending })
    }

    pub fn abort(&mut self) -> Result<(), Refusal> {
        if self.has_begun {
            return Err(Code::NotNow.because("the game has begun"));
        }
        self.end(Ending { winner: None, reason: Reason::Aborted })
    }

    pub fn flag_if_due(&mut self) -> Result<(), Refusal> {
        let is_due = self.round.deadline().is_some_and(|deadline| self.now() >= deadline);
        if is_due { self.rule(Ruling::Flag) } else { Ok(()) }
    }

    pub fn pause(&mut self, reason: Pause) -> Result<(), Refusal> {
        if self.round.is_paused() || self.round.ending().is_some() {
            return Ok(());
        }
        self.pause = reason;
        self.rule(Ruling::Pause)
    }

    /// Pauses a game that would otherwise be decided while nobody looks.
    pub fn wait_for_people(&mut self) -> Result<(), Refusal> {
        if self.is_under_way() { self.pause(Pause::Away) } else { Ok(()) }
    }

    /// The same for a game that was just read back, at the very time of its last event.
    pub fn wait_after_replay(&mut self) -> Result<(), Refusal> {
        if !self.is_under_way() {
            return Ok(());
        }
        self.perform(Deed::Ruling { ruling: Ruling::Pause }, self.round.time())
    }

    fn is_under_way(&self) -> bool {
        let plays_itself = self.is_watched() && self.version > 0 && self.computer_to_act().is_some();
        self.round.deadline().is_some() || plays_itself
    }

    pub fn resume(&mut self) -> Result<(), Refusal> {
        if self.paused().is_some() { self.rule(Ruling::Resume) } else { Ok(()) }
    }

    /// Takes back a resignation or a flag, or else goes back to a person's last decision.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        if !self.can_undo() {
            return Err(Code::NothingToUndo.because("there is nothing to take back"));
        }
        let before = self.round.history().to_vec();
        let was_declared = self.round.ending().is_some() && self.round.play().ending().is_none();
        let seat = self.seat_to_undo().filter(|_| !was_declared);
        let mut is_done = false;
        if self.round.ending().is_some() {
            self.reopen()?;
            // The move that ended the game has gone with the ending.
            is_done = before.last().map(|taken| taken.prompt.seat) == seat;
        }
        if let Some(seat) = seat.filter(|_| !is_done) {
            self.act(seat, Action::Propose { proposal: Proposal::TakeBack })?;
            self.act(!seat, Action::Accept)?;
        }
        let taken_back = &before[self.round.history().len()..];
        self.redoable.extend(taken_back.iter().rev().map(|taken| taken.action));
        self.changes.push(GameChange::Redoable(self.redoable.clone()));
        self.hold_if_watched()
    }

    /// Plays what was taken back, up to a person's next decision.
    pub fn redo(&mut self) -> Result<(), Refusal> {
        if !self.can_redo() {
            return Err(Code::NothingToUndo.because("there is nothing to play again"));
        }
        self.resume()?;
        while let Some(&action) = self.redoable.last() {
            self.act(self.seat_to_act()?, action)?;
            if self.is_watched() || self.computer_to_act().is_none() || !self.can_redo() {
                break;
            }
        }
        self.hold_if_watched()
    }

    /// Two computers would at once play over what was undone.
    fn hold_if_watched(&mut self) -> Result<(), Refusal> {
        if self.is_watched() { self.pause(Pause::ByChoice) } else { Ok(()) }
    }

    fn is_watched(&self) -> bool {
        Seat::BOTH.iter().all(|&seat| self.players[seat].level.is_some())
    }

    fn seat_to_act(&self) -> Result<Seat, Refusal> {
        Ok(self.round.prompt().ok_or(crate::round::Refusal::GameOver)?.seat)
    }

    fn seat_to_undo(&self) -> Option<Seat> {
        let mut seats = self.round.history().iter().rev().map(|taken| taken.prompt.seat);
        seats.find(|&seat| self.is_watched() || self.players[seat].level.is_none())
    }

    fn expect_person(&self, seat: Seat) -> Result<(), Refusal> {
        match self.players[seat].level {
            Some(_) => Err(Code::NotYourTurn.because("the computer has that seat")),
            None => Ok(()),
        }
    }

    fn rule(&mut self, ruling: Ruling) -> Result<(), Refusal> {
        self.perform(Deed::Ruling { ruling }, self.now())
    }

    fn perform(&mut self, deed: Deed, at: Duration) -> Result<(), Refusal> {
        let answers_before = self.round.history().len();
        let event = match deed {
            Deed::Action { seat, action } => self.round.act(seat, action, at)?,
            Deed::Ruling { ruling } => self.round.rule(ruling, at)?,
        };
        if let Some(answer) = self.round.history().get(answers_before)
            && self.redoable.pop() != Some(answer.action)
        {
            self.redoable.clear();
        }
        let turns = self.round.history().chunk_by(|a, b| a.prompt.seat == b.prompt.seat).take(3).count();
        let last_to_act = self.round.history().last().map(|taken| taken.prompt.seat);
        self.has_begun |=
            turns > 2 || (turns == 2 && self.round.prompt().map(|next| next.seat) != last_to_act);
        // A proposal must not make the opponent's move, which may be on its way, a stale one.
        let is_talk = matches!(deed, Deed::Action { action: Action::Propose { .. } | Action::Decline, .. });
        self.version += u32::from(!is_a_pause(&event) && !is_talk);
        self.events.push(event);
        self.changes.push(GameChange::Event(event));
        Ok(())
    }

    /// Time that was spent stays spent, except that a flagged seat gets its turn's time again.
    fn reopen(&mut self) -> Result<(), Refusal> {
        let last = self.events.pop().ok_or_else(|| Code::Damaged.because("no event ended the game"))?;
        let was_flag = last.deed == Deed::Ruling { ruling: Ruling::Flag };
        while was_flag && self.events.last().is_some_and(is_a_pause) {
            self.events.pop();
        }
        self.round = Round::replay(self.round.terms().clone(), &self.events)
            .map_err(|error| Code::Damaged.because(error))?;
        self.wound = (Instant::now(), if was_flag { self.round.time() } else { last.at });
        self.version += 1;
        self.changes.push(GameChange::Reopen);
        Ok(())
    }
}

/// The other actions may come out of turn.
pub fn answers_prompt(action: Action) -> bool {
    !matches!(action, Action::Resign | Action::Propose { .. } | Action::Accept | Action::Decline)
}

fn is_a_move(action: Action) -> bool {
    matches!(action, Action::Place { .. } | Action::Keep { .. } | Action::Pass)
}

fn is_a_pause(event: &Event) -> bool {
    matches!(event.deed, Deed::Ruling { ruling: Ruling::Pause | Ruling::Resume })
}
