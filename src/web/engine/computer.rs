//! The computer's turn in a game.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::reversi;
use super::searches::Queue;
use crate::player::{Computer, Level};
use crate::round::{Action, Play, Seat};
use crate::search::{Handle, Limits};
use crate::web::entry::LiveGame;
use crate::web::wire::Refusal;

/// An instant reply is hard to follow.
const SHORTEST_TURN: Duration = Duration::from_millis(400);
/// The computer spends one part in this many of its clock on a move.
const CLOCK_PARTS: u32 = 25;

/// All that the computer needs to know to take its turn.
pub struct Thought {
    pub seat: Seat,
    level: Level,
    play: Play,
    left: Duration,
    increment: Duration,
}

impl Thought {
    /// `None` unless the computer should be thinking.
    pub fn for_game(game: &LiveGame) -> Option<Self> {
        let (seat, level) = game.computer_to_act()?;
        let round = game.round();
        let left = round.clock(seat, game.now()).left.unwrap_or(Duration::MAX);
        Some(Self {
            seat,
            level,
            play: round.play().clone(),
            left,
            increment: round.terms().clocks[seat].increment,
        })
    }

    pub async fn think(self, mut queue: Queue) -> Result<Vec<Action>, Refusal> {
        let share = (self.left / CLOCK_PARTS + self.increment / 2).min(self.left / 2);
        let time = share.min(queue.capacity.move_time);
        let earliest = Instant::now() + SHORTEST_TURN.min(time);
        // The game is paused sooner than lost in the queue.
        queue.patience = queue.patience.min(self.left / 4);
        let actions = queue.run(move |handle| Ok(self.search(time, handle))).await?;
        sleep_until(earliest).await;
        Ok(actions)
    }

    fn search(&self, time: Duration, handle: &Handle) -> Vec<Action> {
        match &self.play {
            Play::Gomoku(course) => {
                let budget = Limits { time: Some(time), ..Limits::default() };
                Computer::new(self.level, fastrand::Rng::new()).act(course, budget, handle)
            }
            Play::Reversi(_) => vec![reversi::choose(&self.play, self.level, time, handle)],
        }
    }
}
