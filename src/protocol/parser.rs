//! Turns lines into commands, gathering the blocks that end with DONE.

use super::command::{Excerpt, parse_numbers, split_word};
use super::{Command, Coord, InputLine, Owner, ParseError, Setting};
use crate::game::Size;

pub type Parsed = Result<Command, ParseError>;

/// A BOARD command being read.
enum Block {
    Sound(Vec<(Coord, Owner)>),
    /// The manager expects its one reply only after DONE.
    Faulty(ParseError, usize),
    /// It may never end, so the error has gone out already.
    Refused,
}

#[derive(Default)]
pub struct Parser {
    block: Option<Block>,
}

/// What one line outside a block is.
enum Heading {
    Whole(Command),
    BoardBegins,
}

impl Parser {
    /// Passes on whatever this line completes: nothing, a command, or an error and then a command.
    pub fn feed(&mut self, line: &InputLine, mut emit: impl FnMut(Parsed)) {
        let heading = parse_heading(line);
        if let Some(block) = self.block.take() {
            match heading {
                _ if line.text.eq_ignore_ascii_case("DONE") => {
                    return block.finish().into_iter().for_each(emit);
                }
                Err(_) => return self.block = Some(block.add(line, emit)),
                Ok(Heading::Whole(Command::Info(_) | Command::Stop | Command::End)) => {
                    self.block = Some(block)
                }
                Ok(_) if matches!(block, Block::Refused) => {}
                Ok(_) => emit(Err(ParseError::Unfinished("BOARD"))),
            }
        }
        match heading {
            Ok(Heading::BoardBegins) => self.block = Some(Block::Sound(Vec::new())),
            Ok(Heading::Whole(command)) => emit(Ok(command)),
            Err(error) => emit(Err(error)),
        }
    }
}

impl Block {
    fn add(self, line: &InputLine, mut emit: impl FnMut(Parsed)) -> Self {
        let length = match &self {
            Self::Sound(stones) => stones.len(),
            Self::Faulty(_, length) => *length,
            Self::Refused => return self,
        };
        if length == Size::MAX_AREA {
            emit(Err(ParseError::TooManyStones("BOARD")));
            return Self::Refused;
        }
        match (self, parse_stone(line)) {
            (Self::Sound(mut stones), Ok(stone)) => {
                stones.push(stone);
                Self::Sound(stones)
            }
            (Self::Faulty(error, _), _) | (_, Err(error)) => Self::Faulty(error, length + 1),
            (Self::Refused, _) => Self::Refused,
        }
    }

    fn finish(self) -> Option<Parsed> {
        match self {
            Self::Sound(stones) => Some(Ok(Command::Board(stones))),
            Self::Faulty(error, _) => Some(Err(error)),
            Self::Refused => None,
        }
    }
}

fn malformed(command: &'static str, expected: &'static str, found: &str) -> ParseError {
    ParseError::Malformed { command, expected, found: Excerpt::of(found) }
}

fn parse_stone(line: &InputLine) -> Result<(Coord, Owner), ParseError> {
    match parse_numbers(&line.text) {
        _ if line.is_too_long => Err(ParseError::LineTooLong),
        Some([x, y, field @ 1..=3]) => {
            Ok((Coord { x, y }, [Owner::Us, Owner::Opponent, Owner::Nobody][field as usize - 1]))
        }
        _ => Err(malformed("BOARD", "lines x,y,1 or x,y,2 or x,y,3", &line.text)),
    }
}

fn parse_heading(line: &InputLine) -> Result<Heading, ParseError> {
    let (word, rest) = split_word(&line.text);
    let coord = |command| {
        parse_numbers(rest).map(|[x, y]| Coord { x, y }).ok_or_else(|| malformed(command, "x,y", rest))
    };
    let size = |command, expected| {
        // Yixin-Board sends START with both sides.
        let sides = parse_numbers(rest).or_else(|| parse_numbers(rest).map(|[side]| [side, side]));
        let [width, height] = sides.ok_or_else(|| malformed(command, expected, rest))?;
        Ok::<_, ParseError>(Size::new(width, height)?)
    };
    Ok(Heading::Whole(match word.as_str() {
        "INFO" if line.is_too_long => {
            Command::Info(Setting::Invalid(format!("ignored INFO: {}", ParseError::LineTooLong)))
        }
        _ if line.is_too_long => return Err(ParseError::LineTooLong),
        "START" => Command::Start(size("START", "a board size")?),
        "RECTSTART" => Command::Start(size("RECTSTART", "width,height")?),
        "RESTART" => Command::Restart,
        "BEGIN" => Command::Begin,
        "TURN" => Command::Turn(coord("TURN")?),
        "BOARD" => return Ok(Heading::BoardBegins),
        "TAKEBACK" => Command::Takeback(coord("TAKEBACK")?),
        "PLAY" => Command::Play(coord("PLAY")?),
        "INFO" => Command::Info(Setting::parse(rest)),
        "ABOUT" => Command::About,
        "STOP" | "YXSTOP" => Command::Stop,
        "END" => Command::End,
        _ => return Err(ParseError::Unknown(Excerpt::of(&line.text))),
    }))
}
