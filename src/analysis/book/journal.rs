//! The book's file: a header, then one line of JSON for each thing that the book has learnt.
//!
//! Lines are only ever added, so a process that is killed can spoil nothing but the line in hand.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::eval::Score;
use crate::files::Draft;
use crate::game::{Point, Rule, Size, format_moves, parse_moves};

const FORMAT: &str = "fivefold-book";
const VERSION: u32 = 1;
/// Above a line that fills the largest board.
const MAX_LINE_BYTES: u64 = 4096;
pub const MAX_BYTES: u64 = 1 << 30;

#[derive(Debug, Error)]
pub enum BookError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a Fivefold book; `fivefold book add` makes one from games and libraries")]
    NotABook,
    #[error("the book has version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("line {line} is damaged: {cause}")]
    Damaged { line: usize, cause: String },
    #[error("a book holds at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("another process is writing to this book")]
    InUse,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    rule: Rule,
    size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Played {
    Black,
    White,
    Draw,
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Entry {
    /// The opening of a game. `id` keeps it from counting twice.
    Game {
        #[serde(with = "move_string")]
        moves: Vec<Point>,
        result: Played,
        id: String,
    },
    /// A line of a library.
    Line {
        #[serde(with = "move_string")]
        moves: Vec<Point>,
    },
    /// The best of the moves that had no value yet; `None` if there was no such move.
    Search {
        #[serde(with = "move_string")]
        moves: Vec<Point>,
        best: Option<Finding>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Finding {
    #[serde(rename = "move")]
    pub point: Point,
    #[serde(with = "score_text")]
    pub score: Score,
}

/// Reads a book's file from its start.
pub(super) struct Reader<'a> {
    lines: BufReader<&'a File>,
    line: Vec<u8>,
    line_number: usize,
    /// Where the last whole line ends.
    sound_bytes: u64,
    is_line_open: bool,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a File) -> Result<(Self, Rule, Size), BookError> {
        if file.metadata()?.len() > MAX_BYTES {
            return Err(BookError::TooLarge);
        }
        let lines = BufReader::new(file);
        let mut reader =
            Self { lines, line: Vec::new(), line_number: 0, sound_bytes: 0, is_line_open: false };
        reader.read_line()?;
        let text = reader.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&reader.line);
        let header: serde_json::Value = serde_json::from_slice(text).map_err(|_| BookError::NotABook)?;
        match header["version"].as_u64().filter(|_| header["format"] == FORMAT) {
            None => return Err(BookError::NotABook),
            Some(version) if version != u64::from(VERSION) => return Err(BookError::Version(version as u32)),
            Some(_) => {}
        }
        let Header { rule, size, .. } = serde_json::from_value(header).map_err(|e| reader.damaged(e))?;
        reader.accept_line();
        Ok((reader, rule, size))
    }

    pub fn next(&mut self) -> Result<Option<Entry>, BookError> {
        while self.read_line()? {
            if self.line.trim_ascii().is_empty() {
                self.accept_line();
                continue;
            }
            return match serde_json::from_slice(&self.line) {
                Ok(entry) => {
                    self.accept_line();
                    Ok(Some(entry))
                }
                // The writer was killed inside its last line, or is still writing it.
                Err(_) if !self.line.ends_with(b"\n") && (self.line.len() as u64) < MAX_LINE_BYTES => {
                    Ok(None)
                }
                Err(error) => Err(self.damaged(error)),
            };
        }
        Ok(None)
    }

    pub fn damaged(&self, cause: impl ToString) -> BookError {
        BookError::Damaged { line: self.line_number, cause: cause.to_string() }
    }

    pub fn end(self) -> End {
        End { bytes: self.sound_bytes, is_line_open: self.is_line_open }
    }

    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        self.line_number += 1;
        Ok((&mut self.lines).take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line)? > 0)
    }

    fn accept_line(&mut self) {
        self.sound_bytes += self.line.len() as u64;
        self.is_line_open = !self.line.ends_with(b"\n");
    }
}

/// Where the next line goes.
pub(super) struct End {
    bytes: u64,
    /// The last line is whole, but lacks its line feed.
    is_line_open: bool,
}

pub(super) fn create(path: &Path, rule: Rule, size: Size) -> Result<(), BookError> {
    let header = Header { format: FORMAT.to_owned(), version: VERSION, rule, size };
    let line = serde_json::to_string(&header).map_err(io::Error::from)? + "\n";
    let mut draft = Draft::create(path)?;
    draft.write_all(line.as_bytes())?;
    Ok(draft.finish_new()?)
}

/// Opens a book's file, and keeps other writers out until it is closed.
pub(super) fn claim(path: &Path) -> Result<File, BookError> {
    let file = File::options().read(true).write(true).open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(BookError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Adds all of the entries and waits for the disk, or adds none.
pub(super) fn append(mut file: &File, end: &mut End, entries: &[Entry]) -> Result<(), BookError> {
    let mut bytes = if end.is_line_open { vec![b'\n'] } else { Vec::new() };
    for entry in entries {
        serde_json::to_writer(&mut bytes, entry).map_err(io::Error::from)?;
        bytes.push(b'\n');
    }
    let new_end = end.bytes + bytes.len() as u64;
    if new_end > MAX_BYTES {
        return Err(BookError::TooLarge);
    }
    file.set_len(end.bytes)?;
    file.seek(SeekFrom::Start(end.bytes))?;
    if let Err(error) = file.write_all(&bytes).and_then(|()| file.sync_data()) {
        file.set_len(end.bytes)?;
        return Err(error.into());
    }
    *end = End { bytes: new_end, is_line_open: false };
    Ok(())
}

mod move_string {
    use serde::de::Error;
    use serde::{Deserializer, Serializer};

    use super::{Deserialize, Point, format_moves, parse_moves};

    pub fn serialize<S: Serializer>(moves: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format_moves(moves))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Point>, D::Error> {
        parse_moves(&String::deserialize(deserializer)?).map_err(Error::custom)
    }
}

/// A score as `analyse` prints it: `-35`, `+M7` or `-M4`.
mod score_text {
    use serde::de::Error;
    use serde::{Deserializer, Serializer};

    use super::{Deserialize, Score};

    pub fn serialize<S: Serializer>(score: &Score, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(score)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
        let text = String::deserialize(deserializer)?;
        let win = |plies: &str| Some(Score::win_in(plies.parse::<u16>().ok()?.into())).filter(|s| s.is_win());
        let score = match text.split_once('M') {
            Some(("+", plies)) => win(plies),
            Some(("-", plies)) => win(plies).map(|score| -score),
            _ => text.parse().ok().map(Score::estimate),
        };
        score.ok_or_else(|| Error::custom(format!("{text:?} is not a score")))
    }
}
