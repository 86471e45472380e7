//! The decisions of an opening as text, for both ends of the wire.

mod error;
pub mod extension;
pub mod soosorv;
pub mod swap2;

pub use error::AnswerError;

use crate::round::{Action, OpeningRule, Prompt, Round};

/// A manager's request for one decision of an opening. It gathers the answer line by line.
pub struct Question {
    text: String,
    prompt: Prompt,
    form: Form,
}

enum Form {
    Swap2,
    Soosorv(soosorv::Step, Vec<Action>),
    Extension,
}

impl Question {
    /// `None` once the opening is over. The next request must then be BOARD.
    pub fn new(round: &Round) -> Option<Self> {
        let prompt = round.prompt().filter(|prompt| prompt.in_opening)?;
        let course = round.course();
        let (text, form) = match course.opening_rule() {
            OpeningRule::Swap2 => (swap2::request(course), Form::Swap2),
            OpeningRule::Soosorv8 => {
                let step = soosorv::Step::next_in(course)?;
                (step.request(course), Form::Soosorv(step, Vec::new()))
            }
            rule => {
                let history: Vec<_> = round.history().iter().map(|taken| taken.action).collect();
                (extension::request(rule, &history), Form::Extension)
            }
        };
        Some(Self { text, prompt, form })
    }

    /// Whole lines, each with its line feed.
    pub fn text(&self) -> String {
        self.text.clone()
    }

    /// Takes each line that the engine prints, and gives the actions once they are complete. Lines that
    /// are no part of an answer are passed over. Whether the actions are legal is for the round to say.
    pub fn read(&mut self, line: &str) -> Result<Option<Vec<Action>>, AnswerError> {
        let line = line.trim();
        match &mut self.form {
            Form::Swap2 => swap2::read(self.prompt, line),
            Form::Soosorv(step, actions) => Ok(step.read(line, actions)?.then(|| std::mem::take(actions))),
            Form::Extension => extension::read(line),
        }
    }
}
