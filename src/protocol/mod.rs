//! The Gomocup protocol as text: lines in, commands out, replies back.

mod block;
mod command;
mod coord;
mod heading;
mod lines;
pub mod opening;
mod parser;
mod reply;
mod setting;
mod words;
mod yixin;

pub use command::{Command, ParseError};
pub use coord::{Coord, Owner};
pub use lines::{InputLine, LineReader};
pub use opening::{AnswerError, Question};
pub use parser::Parser;
pub use reply::Reply;
pub use setting::{Detail, Setting};
pub use yixin::{Dialect, Feature, YixinCommand, YixinReply};
