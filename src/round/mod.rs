//! The course of one game between two seats, with no I/O and no clock of its own.
//!
//! A [`Round`] starts from [`Terms`]. Its [`Prompt`] says who must decide what. It takes a seat's
//! [`Action`] or the arbiter's [`Ruling`] with the time, and gives an [`Event`] or a [`Refusal`].
//! Replaying the events rebuilds it.
//!
//! Only its [`Play`] knows which game is played: a [`Course`] of gomoku or renju, with its opening rule,
//! or a [`ReversiCourse`]. Seats, clocks, proposals and endings are the same for both.

mod action;
mod clock;
mod course;
mod ending;
mod opening;
mod play;
mod prompt;
mod refusal;
mod reversi;
mod seat;
mod state;
mod streak;
mod terms;

pub use action::{Action, Deed, Event, Proposal, Ruling};
pub use clock::{ClockReading, TimeControl};
pub use course::{Course, Ply};
pub use ending::{Ending, Reason};
pub use opening::{OpeningRule, OpeningRuleError};
pub use play::Play;
pub use prompt::{Decision, Detour, Prompt, Zone};
pub use refusal::Refusal;
pub use reversi::ReversiCourse;
pub use seat::{BySeat, Seat};
pub use state::{Pending, ReplayError, Round, Taken};
pub use streak::{Streak, agreed_result};
pub use terms::{Fouls, GameKind, Terms, TermsError, gomocup_stone_limit};
