//! The Gomocup protocol as text: lines in, commands out, replies back. Nothing here needs a board.

mod block;
mod command;
mod heading;
mod lines;
mod parser;
mod reply;
mod setting;
mod words;
mod yixin;

pub use command::{Command, Coord, Owner, ParseError};
pub use lines::{InputLine, LineReader};
pub use parser::Parser;
pub use reply::Reply;
pub use setting::{Detail, Setting};
pub use yixin::{Dialect, Feature, YixinCommand, YixinReply};
