//! The formats by name, and what goes into and comes out of reading and writing them.

use std::fmt;
use std::str::FromStr;

use super::error::{RecordError, excerpt};
use super::model::GameRecord;
use super::text::Encoding;
use crate::game::{Rule, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Sgf,
    Lib,
    Psq,
    Pos,
    Moves,
    Rif,
    Sav,
    Rec,
    PlayOk,
    Contest,
}

impl Format {
    pub const WRITTEN: [Self; 5] = [Self::Sgf, Self::Lib, Self::Psq, Self::Pos, Self::Moves];
    /// The endings of the names of game files, for looking through a folder.
    pub const EXTENSIONS: [&str; 9] = ["sgf", "lib", "psq", "pos", "txt", "rif", "xml", "sav", "rec"];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Sgf => "sgf",
            Self::Lib => "lib",
            Self::Psq => "psq",
            Self::Pos => "pos",
            Self::Rif => "rif",
            Self::Sav => "sav",
            Self::Rec => "rec",
            Self::Moves | Self::PlayOk | Self::Contest => "txt",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sgf => f.write_str("SGF"),
            Self::Moves => f.write_str("a move list"),
            Self::PlayOk => f.write_str("PlayOK text"),
            Self::Contest => f.write_str("a contest record"),
            _ => write!(f, ".{}", self.extension()),
        }
    }
}

impl FromStr for Format {
    type Err = String;

    /// Reads the name or the extension of a format that we write.
    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim_start_matches('.').to_ascii_lowercase();
        let extension = if name == "moves" { "txt" } else { &name };
        let format = Self::WRITTEN.into_iter().find(|format| format.extension() == extension);
        format.ok_or_else(|| format!("{} cannot be written: use sgf, lib, psq, pos or moves", excerpt(text)))
    }
}

/// What the user says about a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions<'a> {
    /// Overrules what the file declares.
    pub encoding: Option<Encoding>,
    /// For games that state no rule.
    pub rule: Option<Rule>,
    /// For games that state no size.
    pub size: Option<Size>,
    /// Pass it whenever there is one: the Gomocup judge puts the winner in it.
    pub file_name: Option<&'a str>,
}

/// All that a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    pub format: Format,
    /// Never empty, and not all errors. A damaged game keeps its place, and spoils no other.
    pub games: Vec<Result<GameRecord, RecordError>>,
    /// Show every one to the user.
    pub warnings: Vec<Warning>,
    /// Some comments or names did not decode, so another encoding is needed. A warning says so too.
    pub is_misdecoded: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// Counts from 1. `None` if it concerns the whole file, or the file has one game.
    pub game: Option<usize>,
    pub text: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game {
            Some(number) => write!(f, "game {number}: {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub bytes: Vec<u8>,
    /// A sentence for each kind of thing that the format could not hold. Show every one to the user.
    pub losses: Vec<String>,
}
