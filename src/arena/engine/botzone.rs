//! A game of Reversi with a Botzone bot.

use std::time::Duration;

use serde_json::Value;

use super::reply::excerpt;
use super::session::Session;
use super::transcript::Transcript;
use crate::arena::play::{Answer, Failure};
use crate::arena::played::Thought;
use crate::arena::reversi::{action_of, game_in};
use crate::reversi::protocol::botzone::{Encoding, History, KEEP_RUNNING};
use crate::round::{Reason, Round};

pub struct Botzone {
    encoding: Encoding,
    /// What the bot asked to be given back on its next turn.
    data: Option<Value>,
    /// Whether its process knows the game, and waits for the next move.
    pub is_waiting: bool,
}

impl Botzone {
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, data: None, is_waiting: false }
    }

    pub fn decide(
        &mut self,
        session: &mut Session,
        round: &Round,
        patience: Duration,
        log: &mut Transcript,
    ) -> Result<Answer, Failure> {
        let history = History::of(&game_in(round));
        let request = match history.0.last() {
            Some(&last) if self.is_waiting => self.encoding.write_request(last),
            _ => self.whole_turn(&history),
        };
        let may_keep_running = !session.entrant.fresh;
        if !may_keep_running {
            // Some bots read until their input ends.
            session.end_input_after_next_request();
        }
        let answer = session.ask(&request, patience, log, |line| Ok(Some(line.to_owned())))?;
        let played = self.encoding.read_response(&answer.value).map_err(|error| {
            let deed = format!("answered \"{}\": {error}", excerpt(&answer.value));
            Failure::forfeit(Reason::IllegalMove, deed)
        })?;

        let mut further_lines = session.lines_up_to(KEEP_RUNNING, log);
        self.is_waiting = further_lines.pop_if(|line| line == KEEP_RUNNING).is_some() && may_keep_running;
        self.data = match self.encoding {
            Encoding::Json => {
                serde_json::from_str::<Value>(&answer.value).ok().and_then(|json| json.get("data").cloned())
            }
            // The line between is for debugging.
            Encoding::Simple => further_lines.into_iter().nth(1).map(Value::String),
        };
        Ok(Answer { actions: vec![action_of(played)], thought: Thought::default(), elapsed: answer.elapsed })
    }

    fn whole_turn(&self, history: &History) -> String {
        let text = self.encoding.write_history(history);
        match (self.encoding, &self.data) {
            (Encoding::Json, Some(data)) => {
                let mut turn: Value = serde_json::from_str(&text).expect("the history is JSON");
                turn["data"] = data.clone();
                format!("{turn}\n")
            }
            (Encoding::Simple, Some(Value::String(data))) => format!("{text}{data}\n"),
            _ => text,
        }
    }
}
