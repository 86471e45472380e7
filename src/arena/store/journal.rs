//! The games, one JSON line each, in the order they finished. A game exists once its line is whole.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::files::{cannot_write, open_to_write, parse_json};
use crate::arena::played::{PlayedGame, Timestamp};
use crate::arena::schedule::Schedule;
use crate::arena::setup::Settings;
use crate::record::decode;

/// A runner that was just killed can hold its lock a moment longer.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

pub struct Journal {
    path: PathBuf,
    file: File,
    /// Where each game's line lies, by game number.
    lines: BTreeMap<usize, Range<u64>>,
    /// Where the last whole line ends.
    end: u64,
    /// As an editor may leave the last line.
    lacks_line_end: bool,
    _lock: Option<File>,
}

impl Journal {
    pub(super) fn read_only(path: PathBuf) -> Result<Self> {
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path, file, lines: BTreeMap::new(), end: 0, lacks_line_end: false, _lock: None })
    }

    pub(super) fn locked(path: PathBuf) -> Result<Self> {
        // Windows would keep readers out of a locked journal, so the lock is a file of its own.
        let lock = open_to_write(&path.with_file_name(".lock"))?;
        let deadline = Instant::now() + LOCK_PATIENCE;
        // Other errors come from file systems without locks, as on some clusters.
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            ensure!(Instant::now() < deadline, "another tournament is writing to {}", path.display());
            std::thread::sleep(Duration::from_millis(20));
        }
        let file = open_to_write(&path)?;
        Ok(Self { file, path, lines: BTreeMap::new(), end: 0, lacks_line_end: false, _lock: Some(lock) })
    }

    pub(super) fn is_blank(&self) -> Result<bool> {
        Ok(self.file.metadata()?.len() == 0)
    }

    /// Finds and checks every game in the first `length` bytes.
    pub(super) fn scan(&mut self, settings: &Settings, length: u64) -> Result<()> {
        let schedule = Schedule::new(settings);
        let mut reader = BufReader::new((&self.file).take(length));
        let mut line = Vec::new();
        for line_number in 1.. {
            line.clear();
            reader
                .read_until(b'\n', &mut line)
                .with_context(|| format!("cannot read {}", self.path.display()))?;
            if !line.ends_with(b"\n") {
                if parse_json::<PlayedGame>(&line).is_err() {
                    break;
                }
                self.lacks_line_end = true;
            }
            let place = self.end..self.end + line.len() as u64;
            self.end = place.end;
            if decode(&line, None).text.trim().is_empty() {
                continue;
            }
            let damaged = || {
                let path = self.path.display();
                format!(
                    "{path}, line {line_number}, is damaged; delete that line to have its game played again"
                )
            };
            let number = check(&line, settings, &schedule).with_context(damaged)?;
            self.lines.entry(number).or_insert(place);
        }
        Ok(())
    }

    /// Removes what a crash or a full disk left of the last line.
    pub(super) fn drop_unfinished_line(&mut self) -> Result<()> {
        if self.file.metadata()?.len() == self.end {
            return Ok(());
        }
        self.file.set_len(self.end).with_context(|| cannot_write(&self.path))
    }

    pub(super) fn append(&mut self, game: &PlayedGame) -> Result<()> {
        let mut line = if std::mem::take(&mut self.lacks_line_end) { vec![b'\n'] } else { Vec::new() };
        serde_json::to_writer(&mut line, game)?;
        line.push(b'\n');
        let written = self.file.seek(SeekFrom::Start(self.end)).and_then(|_| self.file.write_all(&line));
        written.with_context(|| cannot_write(&self.path))?;
        let place = self.end..self.end + line.len() as u64;
        self.end = place.end;
        self.lines.insert(game.number, place);
        Ok(())
    }

    pub(super) fn sync(&self) -> Result<()> {
        self.file.sync_data().with_context(|| cannot_write(&self.path))
    }

    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.lines.keys().copied()
    }

    pub fn holds(&self, number: usize) -> bool {
        self.lines.contains_key(&number)
    }

    /// When the last game was added.
    pub fn modified(&self) -> Result<Timestamp> {
        Ok(Timestamp(self.file.metadata()?.modified()?))
    }

    pub fn game(&self, number: usize) -> Result<Option<PlayedGame>> {
        self.lines.get(&number).map(|place| Ok(parse_json(&self.line(place)?)?)).transpose()
    }

    /// Every game, by number.
    pub fn games(&self) -> impl Iterator<Item = Result<PlayedGame>> {
        self.lines.values().map(|place| Ok(parse_json(&self.line(place)?)?))
    }

    fn line(&self, place: &Range<u64>) -> Result<Vec<u8>> {
        let mut line = vec![0; (place.end - place.start) as usize];
        let mut file = &self.file;
        let read = file.seek(SeekFrom::Start(place.start)).and_then(|_| file.read_exact(&mut line));
        read.with_context(|| format!("cannot read {}", self.path.display()))?;
        Ok(line)
    }
}

/// The number of the game on a line, if that game fits the tournament.
fn check(line: &[u8], settings: &Settings, schedule: &Schedule) -> Result<usize> {
    let game: PlayedGame = parse_json(line)?;
    let Some(fixture) = schedule.fixture(game.number) else { bail!("there is no game {}", game.number) };
    let [first, second] = fixture.engines.map(|engine| &settings.engines[engine].name);
    let players = [&game.black, &game.white];
    ensure!(players == [first, second] || players == [second, first], "its engines are not those scheduled");
    let fits = game.stones().all(|point| settings.size.contains(point));
    ensure!(fits, "a stone is off the board");
    Ok(game.number)
}
