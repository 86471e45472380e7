//! The Gomocup protocol as text: lines in, commands out, replies back. Nothing here needs a board.

mod command;
mod lines;
mod parser;
mod reply;
mod setting;

pub use command::{Command, Coord, Owner, ParseError};
pub use lines::{InputLine, LineReader};
pub use parser::Parser;
pub use reply::Reply;
pub use setting::Setting;
