//! A game with a Piskvork-protocol engine.

use std::time::Duration;

use super::requests;
use super::session::{Session, StartFailure};
use super::transcript::Transcript;
use crate::arena::play::{Answer, Failure};
use crate::arena::setup::Settings;
use crate::protocol::Question;
use crate::round::{Action, Round};

#[derive(Default)]
pub struct Piskvork {
    pub ignores_about: bool,
    has_complained: bool,
    /// Whether it knows every stone but the last, so that TURN is enough.
    knows_board: bool,
}

impl Piskvork {
    pub fn greet(
        &mut self,
        session: &mut Session,
        settings: &Settings,
        is_new: bool,
        log: &mut Transcript,
    ) -> Result<(), StartFailure> {
        self.knows_board = false;
        // Engines built on Piskvork's template keep their stones through a second START.
        let start = if is_new { requests::start(settings.size) } else { "RESTART\n".to_owned() };
        session.expect_ok(&start, log)?;
        session.tell(&requests::info(session.entrant, settings.rule), log);
        if is_new && !self.ignores_about {
            let about = session.ask_about(log).map_err(StartFailure::Failed)?;
            self.ignores_about = about.answer.is_none();
            if let Some(complaint) = about.complaint.filter(|_| !self.ignores_about && !self.has_complained) {
                log::warn!("engine {:?} answered its settings with: {complaint}", session.entrant.name);
                self.has_complained = true;
            }
        }
        Ok(())
    }

    pub fn decide(
        &mut self,
        session: &mut Session,
        round: &Round,
        patience: Duration,
        log: &mut Transcript,
    ) -> Result<Answer, Failure> {
        let seat = round.prompt().expect("only an open game is asked about").seat;
        let clock = requests::time_left(round.clock(seat, round.time()).left);
        let (stones, size) = (round.course().game().moves(), round.terms().size);
        let answer = if let Some(mut question) = Question::new(round) {
            let request = clock + &question.text();
            session.ask(&request, patience, log, |line| requests::read_answer(&mut question, line))
        } else {
            let position = match stones.last() {
                Some(&last) if self.knows_board => requests::turn(last),
                _ => requests::board(stones),
            };
            self.knows_board = true;
            session.ask(&(clock + &position), patience, log, |line| {
                Ok(requests::read_move(line, size)?.map(|point| vec![Action::Place { point }]))
            })
        }?;
        Ok(Answer { actions: answer.value, thought: answer.thought, elapsed: answer.elapsed })
    }
}
