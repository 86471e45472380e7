//! The two people at a game on a site: who is there, their lag, and their wish for a rematch.

use std::time::{Duration, Instant};

use crate::round::{Action, BySeat, Ending, Reason, Seat};
use crate::web::entry::{LiveGame, answers_prompt};
use crate::web::limits;
use crate::web::store::Seating;
use crate::web::viewer::PersonId;
use crate::web::wire::{ChatLine, Code, EntryId, Place, Refusal, TableSeat, TableView};

pub struct Table {
    pub seating: Seating,
    /// When the room last read the game from the database.
    loaded: Instant,
    /// After a failure to store, the clocks wait even for players who are there.
    pub has_failed: bool,
    /// `None` while the seat has a tab open.
    away_since: BySeat<Option<Instant>>,
    lag_quota: BySeat<Duration>,
    pub rematch_by: Option<Seat>,
    pub rematch: Option<EntryId>,
}

impl Table {
    pub fn new(seating: Seating) -> Self {
        let now = Instant::now();
        Self {
            seating,
            loaded: now,
            has_failed: false,
            away_since: BySeat::both(Some(now)),
            lag_quota: BySeat::both(limits::LAG_QUOTA),
            rematch_by: None,
            rematch: None,
        }
    }

    /// Says whether that is news.
    pub fn set_present(&mut self, seat: Seat, is_present: bool) -> bool {
        let is_news = is_present != self.away_since[seat].is_none();
        if is_news {
            self.away_since[seat] = (!is_present).then(Instant::now);
            self.rematch_by.take_if(|asker| *asker == seat);
        }
        is_news
    }

    /// When [`Table::keep_time`] has something to do.
    pub fn deadline(&self, game: &LiveGame) -> Option<Instant> {
        let seat = game.round().prompt()?.seat;
        if game.paused().is_some() {
            let are_both_back = self.away_since == BySeat::both(None) && !self.has_failed;
            Some(if are_both_back { self.loaded } else { self.loaded + limits::RESTART_WAIT })
        } else if !game.has_begun() {
            Some(self.loaded + limits::FIRST_TURNS_TIME)
        } else {
            // A move that is on its way may still be in time.
            Some(game.deadline()? + self.lag_quota[seat])
        }
    }

    /// What the server does when the deadline has come.
    pub fn keep_time(game: &mut LiveGame) -> Result<(), Refusal> {
        if game.paused().is_some() {
            game.resume()
        } else if !game.has_begun() {
            game.abort()
        } else {
            game.flag_if_due()
        }
    }

    pub fn act(
        &mut self,
        game: &mut LiveGame,
        seat: Seat,
        action: Action,
        lag: Duration,
    ) -> Result<(), Refusal> {
        if !answers_prompt(action) {
            return game.act(seat, action);
        }
        game.resume()?;
        let refund = lag.min(self.lag_quota[seat]);
        game.refund(refund);
        game.act(seat, action)?;
        let has_turn_passed = game.round().prompt().is_none_or(|next| next.seat != seat);
        let gain = if has_turn_passed { limits::LAG_GAIN } else { Duration::ZERO };
        self.lag_quota[seat] = (self.lag_quota[seat] - refund + gain).min(limits::LAG_QUOTA);
        Ok(())
    }

    pub fn claim(&self, game: &mut LiveGame, by: Seat, as_draw: bool) -> Result<(), Refusal> {
        if self.claim_in(game, !by) != Some(Duration::ZERO) {
            return Err(Code::NotNow.because("your opponent has not left the game"));
        }
        game.end(Ending { winner: (!as_draw).then_some(by), reason: Reason::Abandoned })
    }

    /// Who sits where in the next game.
    pub fn swapped_people(&self) -> Result<BySeat<PersonId>, Refusal> {
        let person =
            |seat| self.seating.sitters[seat].id.ok_or_else(|| Code::NoSuchUser.because("they have gone"));
        Ok(BySeat { first: person(Seat::Second)?, second: person(Seat::First)? })
    }

    /// The text as it is kept, if the seat may say it.
    pub fn chat_line(&self, seat: Seat, text: &str) -> Result<String, Refusal> {
        let text = text.replace(char::is_control, " ").trim().to_owned();
        if text.is_empty() {
            Err(Code::Invalid.because("the message is empty"))
        } else if text.chars().count() > limits::CHAT_CHARS {
            Err(Code::TooLong.because(format!("a message has at most {} characters", limits::CHAT_CHARS)))
        } else if self.seating.chat.iter().filter(|line| line.seat == seat).count() >= limits::CHAT_LINES {
            Err(Code::TooMany
                .because(format!("a player sends at most {} messages in a game", limits::CHAT_LINES)))
        } else {
            Ok(text)
        }
    }

    pub fn place(&self, seat: Option<Seat>) -> Place {
        let muted = seat.is_some_and(|seat| self.seating.sitters[seat].is_muted);
        let is_heard = |line: &&ChatLine| seat.is_some_and(|seat| !muted || line.seat == seat);
        Place { seat, chat: self.seating.chat.iter().filter(is_heard).cloned().collect(), muted }
    }

    pub fn view(&self, game: &LiveGame, watchers: usize) -> TableView {
        let seat_view = |seat| TableSeat {
            person: self.seating.sitters[seat].person.clone(),
            change: self.seating.sitters[seat].rating_change,
            present: self.away_since[seat].is_none(),
            claim_in_ms: self.claim_in(game, seat).map(|wait| wait.as_micros().div_ceil(1000) as u64),
        };
        TableView {
            first: seat_view(Seat::First),
            second: seat_view(Seat::Second),
            proposal: game.round().pending(),
            may_abort: !game.has_begun() && game.result().is_none(),
            rematch_by: self.rematch_by,
            rematch: self.rematch,
            watchers,
        }
    }

    /// How long until the game may be claimed from a seat that keeps the other waiting.
    fn claim_in(&self, game: &LiveGame, absent: Seat) -> Option<Duration> {
        let is_awaited = game.round().prompt()?.seat == absent && game.has_begun() && game.paused().is_none();
        let (least, most) = limits::ABSENCE;
        let wait =
            game.round().terms().clocks[absent].per_game.map_or(most, |all| (all / 10).clamp(least, most));
        self.away_since[absent].filter(|_| is_awaited).map(|since| wait.saturating_sub(since.elapsed()))
    }
}
