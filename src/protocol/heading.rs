//! The first line of a command.

use super::block::Listing;
use super::words::{Excerpt, parse_numbers, split_word};
use super::yixin::{self, Skipped};
use super::{Command, Coord, InputLine, ParseError, Setting};
use crate::game::Size;

pub enum Heading {
    Whole(Command),
    /// Lines follow, up to DONE.
    Opens(Listing),
    Skipped(Skipped),
}

impl Heading {
    pub fn parse(line: &InputLine) -> Result<Self, ParseError> {
        let (word, rest) = split_word(&line.text);
        let coord = |command| {
            let [x, y] = parse_numbers(rest).ok_or_else(|| ParseError::malformed(command, "x,y", rest))?;
            Ok::<_, ParseError>(Coord { x, y })
        };
        Ok(Self::Whole(match word.as_str() {
            "INFO" if line.is_too_long => {
                Command::Info(Setting::Invalid(format!("ignored INFO: {}", ParseError::LineTooLong)))
            }
            _ if line.is_too_long => return Err(ParseError::LineTooLong),
            "START" => Command::Start(parse_start(rest)?),
            "RECTSTART" => Command::Start(parse_rectangle(rest)?),
            "RESTART" => Command::Restart,
            "BEGIN" => Command::Begin,
            "TURN" => Command::Turn(coord("TURN")?),
            "BOARD" => return Ok(Self::Opens(Listing::Board)),
            "SWAP2BOARD" => return Ok(Self::Opens(Listing::Swap2)),
            "TAKEBACK" => Command::Takeback(coord("TAKEBACK")?),
            "PLAY" => Command::Play(coord("PLAY")?),
            "INFO" => Command::Info(Setting::parse(rest)),
            "ABOUT" => Command::About,
            "STOP" | "YXSTOP" => Command::Stop,
            "END" => Command::End,
            _ => {
                let heading = yixin::parse_heading(&word, rest)?;
                return heading.ok_or_else(|| ParseError::Unknown(Excerpt::of(&line.text)));
            }
        }))
    }
}

/// Yixin-Board sends both sides, columns first, although its points are rows first.
fn parse_start(text: &str) -> Result<Size, ParseError> {
    let sides = parse_numbers(text).or_else(|| parse_numbers(text).map(|[side]| [side, side]));
    let [columns, rows] = sides.ok_or_else(|| ParseError::malformed("START", "a board size", text))?;
    Ok(Size::new(rows, columns)?)
}

fn parse_rectangle(text: &str) -> Result<Size, ParseError> {
    let [width, height] =
        parse_numbers(text).ok_or_else(|| ParseError::malformed("RECTSTART", "width,height", text))?;
    Ok(Size::new(width, height)?)
}
