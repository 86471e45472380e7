//! What the referee needs of whoever sits at the board.

use std::time::Duration;

use crate::arena::played::Thought;
use crate::game::Point;
use crate::round::{Action, Reason, Round};

pub trait Player {
    fn name(&self) -> &str;

    /// Otherwise a pass that the rules force is made for it.
    fn is_asked_to_pass(&self) -> bool;

    /// Answers the round's prompt, which is for this player. After `patience` it has lost on time.
    fn decide(&mut self, round: &Round, patience: Duration) -> Result<Answer, Failure>;
}

pub struct Answer {
    /// Several where one turn is several steps, such as three opening stones.
    pub actions: Vec<Action>,
    pub thought: Thought,
    pub elapsed: Duration,
}

/// Why a game was given up without a result.
pub enum Abort {
    /// The tournament was told to stop.
    Stopped,
    /// The tournament cannot go on.
    Fatal(anyhow::Error),
}

impl From<anyhow::Error> for Abort {
    fn from(error: anyhow::Error) -> Self {
        Self::Fatal(error)
    }
}

/// Why a player gave no usable answer.
pub enum Failure {
    Abort(Abort),
    Forfeit(Fault),
}

impl From<Abort> for Failure {
    fn from(abort: Abort) -> Self {
        Self::Abort(abort)
    }
}

pub struct Fault {
    pub reason: Reason,
    /// What the player did, worded to follow its name.
    pub deed: String,
    /// Where it tried to play, if that is on the board.
    pub point: Option<Point>,
}

impl Failure {
    pub fn forfeit(reason: Reason, deed: String) -> Self {
        Self::Forfeit(Fault { reason, deed, point: None })
    }

    pub fn timeout(patience: Duration) -> Self {
        Self::forfeit(Reason::Time, format!("did not answer within {} ms", patience.as_millis()))
    }
}
