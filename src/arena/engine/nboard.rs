//! A game of Reversi with an NBoard engine.

use std::time::Duration;

use super::session::Session;
use super::transcript::Transcript;
use crate::arena::play::{Answer, Failure};
use crate::arena::played::{Score, Thought};
use crate::arena::reversi::{action_of, game_in};
use crate::reversi::protocol::nboard::{Command, Reply};
use crate::reversi::record::Record;
use crate::round::{Reason, Round};

const OWN_NAME: &str = "Fivefold";

pub fn greet(session: &mut Session, is_new: bool, log: &mut Transcript) -> Result<(), Failure> {
    let mut lines = String::new();
    if is_new {
        let limits = &session.entrant.limits;
        let commands = [
            Some(Command::Hello),
            limits.depth.map(Command::SetDepth),
            limits.nodes.map(Command::SetNodes),
            limits.turn_time.map(|time| Command::SetMoveTime(time.0)),
            limits.threads.map(Command::SetThreads),
        ];
        lines.extend(commands.iter().flatten().map(|command| format!("{command}\n")));
        lines.extend(session.entrant.info.iter().map(|setting| format!("set {setting}\n")));
    }
    tell_and_wait(session, &lines, 1, log)
}

/// The whole game is sent for each move, since only that can say how much time is left.
pub fn decide(
    session: &mut Session,
    round: &Round,
    patience: Duration,
    log: &mut Transcript,
) -> Result<Answer, Failure> {
    let prompt = round.prompt().expect("only an open game is asked about");
    let mut record = Record::new(game_in(round));
    if let Some(left) = round.clock(prompt.seat, round.time()).left {
        record.set_clock(left);
    }
    tell_and_wait(session, &format!("{}\n", Command::SetGame(record)), prompt.move_number + 1, log)?;

    let mut thought = Thought::default();
    let answer = session.ask(&format!("{}\n", Command::Go), patience, log, |line| {
        let unreadable = |error| Failure::forfeit(Reason::IllegalMove, format!("answered wrongly: {error}"));
        match Reply::parse(line).map_err(unreadable)? {
            Some(Reply::Search { score, depth, .. }) => {
                thought.score = discs(score);
                thought.depth = depth.split('@').next().and_then(|plies| plies.parse().ok());
            }
            Some(Reply::Move(played, note)) => {
                thought.score = note.score.and_then(discs).or(thought.score);
                return Ok(Some(played));
            }
            _ => {}
        }
        Ok(None)
    })?;
    Ok(Answer { actions: vec![action_of(answer.value)], thought, elapsed: answer.elapsed })
}

/// Returns once the engine has taken the lines in, which is off the clock.
fn tell_and_wait(
    session: &mut Session,
    lines: &str,
    ping: usize,
    log: &mut Transcript,
) -> Result<(), Failure> {
    let request = format!("{lines}{}\n", Command::Ping(ping.to_string()));
    let mut is_fivefold = session.is_fivefold;
    session.ask(&request, session.entrant.limits.start_time.0, log, |line| {
        match Reply::parse(line) {
            Ok(Some(Reply::Name(name))) => is_fivefold = name.starts_with(OWN_NAME),
            Ok(Some(Reply::Pong(pong))) if pong == ping.to_string() => return Ok(Some(())),
            _ => {}
        }
        Ok(None)
    })?;
    session.is_fivefold = is_fivefold;
    Ok(())
}

fn discs(score: f32) -> Option<Score> {
    score.is_finite().then(|| Score((f64::from(score) * 100.0).round() / 100.0))
}
