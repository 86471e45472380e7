//! The user's games, one JSON file each.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::limits;
use super::line::Sheet;
use super::refusal::Refusal;
use crate::game::Point;

const VERSION: u32 = 1;

/// Sixteen hexadecimal digits, and so safe as a file name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Id(String);

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let valid = text.len() == 16 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
        valid.then_some(Self(text)).ok_or("an id is 16 hexadecimal digits")
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct TimeLimit {
    total_ms: u32,
    increment_ms: u32,
}

#[derive(Serialize, Deserialize)]
struct UndoneMove {
    point: Point,
    ms: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    id: Id,
    #[serde(flatten)]
    sheet: Sheet,
    limit: Option<TimeLimit>,
    undone: Vec<UndoneMove>,
    variations: Vec<Vec<Point>>,
}

/// The contents of a file.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    version: u32,
    /// Milliseconds since 1970.
    updated: u64,
    /// Stands for the tab that wrote this.
    editor: Id,
    /// `updated` of the copy that the editor opened.
    basis: Option<u64>,
    game: StoredGame,
}

impl Saved {
    fn check(&self) -> Result<(), Refusal> {
        if self.version != VERSION {
            return Err(Refusal::invalid(format!("game format {} is unknown", self.version)));
        }
        self.game.sheet.line.replay().map(drop)
    }

    /// Whether writing this over `stored` loses nobody else's moves.
    fn continues(&self, stored: &Self) -> bool {
        self.editor == stored.editor || self.basis == Some(stored.updated)
    }
}

#[derive(Serialize)]
pub struct Listed {
    id: Id,
    updated: u64,
    #[serde(flatten)]
    sheet: Sheet,
}

pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// Creates the folder if need be.
    pub fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Ok(Self { folder: folder.to_owned() })
    }

    fn path(&self, id: &Id) -> PathBuf {
        self.folder.join(format!("{}.json", id.0))
    }

    fn ids(&self) -> io::Result<impl Iterator<Item = Id>> {
        let names =
            fs::read_dir(&self.folder)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        Ok(names.filter_map(|name| Id::try_from(name.strip_suffix(".json")?.to_owned()).ok()))
    }

    /// Newest first. A file that cannot be read is left out and left alone.
    pub(super) fn list(&self) -> Result<Vec<Listed>, Refusal> {
        let summarise = |id: Id| {
            let skip = |error: &Refusal| log::warn!("skipping {}: {error}", self.path(&id).display());
            let Saved { updated, game, .. } = self.load(&id).inspect_err(skip).ok()?;
            Some(Listed { id, updated, sheet: Sheet { times: Vec::new(), ..game.sheet } })
        };
        let mut games: Vec<_> = self.ids()?.filter_map(summarise).collect();
        games.sort_by_key(|game| Reverse(game.updated));
        Ok(games)
    }

    pub(super) fn load(&self, id: &Id) -> Result<Saved, Refusal> {
        let file = File::open(self.path(id)).map_err(missing_or_broken)?;
        let mut bytes = Vec::new();
        file.take(limits::FILE_BYTES as u64).read_to_end(&mut bytes)?;
        let saved: Saved = serde_json::from_slice(&bytes).map_err(Refusal::invalid)?;
        saved.check()?;
        Ok(saved)
    }

    pub(super) fn save(&mut self, saved: &Saved) -> Result<(), Refusal> {
        saved.check()?;
        match self.load(&saved.game.id) {
            Ok(stored) if saved.continues(&stored) => {}
            Ok(_) | Err(Refusal::Invalid(_)) => return Err(Refusal::Conflict),
            Err(Refusal::NoSuchGame) => self.check_room()?,
            Err(error) => return Err(error),
        }
        // The rename means that a crash leaves the old game or the new one, never half of either.
        let path = self.path(&saved.game.id);
        let draft = path.with_extension("tmp");
        let mut file = File::create(&draft)?;
        file.write_all(&serde_json::to_vec(saved).map_err(io::Error::from)?)?;
        file.sync_data()?;
        drop(file);
        Ok(fs::rename(draft, path)?)
    }

    fn check_room(&self) -> io::Result<()> {
        if self.ids()?.count() < limits::GAMES {
            return Ok(());
        }
        Err(io::Error::other(format!("it is full at {} games, so delete some", limits::GAMES)))
    }

    pub(super) fn delete(&mut self, id: &Id) -> Result<(), Refusal> {
        fs::remove_file(self.path(id)).map_err(missing_or_broken)
    }
}

fn missing_or_broken(error: io::Error) -> Refusal {
    if error.kind() == ErrorKind::NotFound { Refusal::NoSuchGame } else { error.into() }
}
