//! The computer's turn in a game.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::searches::Searches;
use crate::player::{Computer, Level};
use crate::round::{Action, Course, Seat};
use crate::search::Limits;
use crate::web::entry::LiveGame;
use crate::web::limits;
use crate::web::wire::Refusal;

/// An instant reply is hard to follow.
const SHORTEST_TURN: Duration = Duration::from_millis(400);
/// The computer spends one part in this many of its clock on a move.
const CLOCK_PARTS: u32 = 25;

/// All that the computer needs to know to take its turn.
pub struct Thought {
    pub seat: Seat,
    level: Level,
    course: Course,
    time: Duration,
}

impl Thought {
    /// `None` unless the computer should be thinking.
    pub fn for_game(game: &LiveGame) -> Option<Self> {
        let (seat, level) = game.computer_to_act()?;
        let round = game.round();
        let increment = round.terms().clocks[seat].increment;
        let share =
            round.clock(seat, game.now()).left.map(|it| (it / CLOCK_PARTS + increment / 2).min(it / 2));
        let time = share.unwrap_or(Duration::MAX).min(limits::MOVE_TIME);
        Some(Self { seat, level, course: round.course().clone(), time })
    }

    pub async fn think(self, searches: Searches) -> Result<Vec<Action>, Refusal> {
        let Self { level, course, time, .. } = self;
        let earliest = Instant::now() + SHORTEST_TURN.min(time);
        let budget = Limits { time: Some(time), ..Limits::default() };
        let search = searches
            .run(move |handle| Ok(Computer::new(level, fastrand::Rng::new()).act(&course, budget, handle)));
        let actions = search.await?;
        sleep_until(earliest).await;
        Ok(actions)
    }
}
