//! The commands that list points, one to a line, up to DONE.

use super::opening::soosorv;
use super::words::parse_numbers;
use super::{Command, Coord, InputLine, Owner, ParseError, YixinCommand};
use crate::game::Size;

#[derive(Clone, Copy)]
pub enum Listing {
    Board,
    Swap2,
    YixinBoard,
    Block,
    Unblock,
    Soosorv(soosorv::Step),
}

impl Listing {
    fn name(self) -> &'static str {
        match self {
            Self::Board => "BOARD",
            Self::Swap2 => "SWAP2BOARD",
            Self::YixinBoard => "YXBOARD",
            Self::Block => "YXBLOCK",
            Self::Unblock => "YXBLOCKUNDO",
            Self::Soosorv(_) => "YXSOOSORVSTEP",
        }
    }

    /// A bare point is nobody's.
    fn parse_entry(self, line: &InputLine) -> Result<(Coord, Owner), ParseError> {
        let malformed = |expected| Err(ParseError::malformed(self.name(), expected, &line.text));
        match self {
            _ if line.is_too_long => Err(ParseError::LineTooLong),
            Self::Board | Self::YixinBoard => match parse_numbers(&line.text) {
                Some([x, y, 1]) => Ok((Coord { x, y }, Owner::Us)),
                Some([x, y, 2]) => Ok((Coord { x, y }, Owner::Opponent)),
                Some([x, y, 3]) => Ok((Coord { x, y }, Owner::Nobody)),
                _ => malformed("lines x,y,1 or x,y,2 or x,y,3"),
            },
            Self::Swap2 | Self::Block | Self::Unblock | Self::Soosorv(_) => match parse_numbers(&line.text) {
                Some([x, y]) => Ok((Coord { x, y }, Owner::Nobody)),
                None => malformed("lines x,y"),
            },
        }
    }

    fn command(self, entries: Vec<(Coord, Owner)>) -> Command {
        let coords = || entries.iter().map(|&(coord, _)| coord).collect();
        match self {
            Self::Board => Command::Board(entries),
            Self::Swap2 => Command::Swap2(coords()),
            Self::YixinBoard => Command::Yixin(YixinCommand::Board(entries)),
            Self::Block => Command::Yixin(YixinCommand::Block(coords())),
            Self::Unblock => Command::Yixin(YixinCommand::Unblock(coords())),
            Self::Soosorv(step) => Command::Yixin(YixinCommand::Soosorv(step, coords())),
        }
    }
}

/// A listing being read.
pub struct Block {
    listing: Listing,
    length: usize,
    /// The first fault is held back, since the manager expects its one reply after DONE.
    entries: Result<Vec<(Coord, Owner)>, ParseError>,
}

impl Block {
    pub fn new(listing: Listing) -> Self {
        Self { listing, length: 0, entries: Ok(Vec::new()) }
    }

    /// Fails once the block is too long for any board, since it may then never end.
    pub fn add(mut self, line: &InputLine) -> Result<Self, ParseError> {
        self.length += 1;
        if self.length > Size::MAX_AREA {
            return Err(ParseError::TooManyStones(self.listing.name()));
        }
        self.entries = self.entries.and_then(|mut entries| {
            entries.push(self.listing.parse_entry(line)?);
            Ok(entries)
        });
        Ok(self)
    }

    pub fn finish(self) -> Result<Command, ParseError> {
        self.entries.map(|entries| self.listing.command(entries))
    }

    /// The error for a block that another command has cut short.
    pub fn abandon(self) -> ParseError {
        ParseError::Unfinished(self.listing.name())
    }
}
