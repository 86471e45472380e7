//! The optional log of what an engine and the runner said to each other.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use super::reply::excerpt;
use crate::arena::store::cannot_write;

const KEPT_LINES: usize = 50;

#[derive(Default)]
pub struct Transcript {
    sink: Sink,
    /// When the first line was noted.
    began: Option<Instant>,
}

#[derive(Default)]
enum Sink {
    #[default]
    Nothing,
    /// Created with the first line.
    File(PathBuf, Option<File>),
    LastLines(VecDeque<String>),
}

impl Transcript {
    pub fn to_file(path: PathBuf) -> Self {
        Self { sink: Sink::File(path, None), began: None }
    }

    pub fn in_memory() -> Self {
        Self { sink: Sink::LastLines(VecDeque::new()), began: None }
    }

    /// Marks: `>` to the engine, `<` from it, `!` its standard error, `#` the runner's own note.
    pub fn note(&mut self, mark: char, text: &str) {
        let seconds = self.began.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
        let entries = text.lines().map(|line| format!("{seconds:9.3} {mark} {line}"));
        match &mut self.sink {
            Sink::Nothing => {}
            Sink::File(path, file) => {
                let write = || -> io::Result<()> {
                    let file = match file {
                        Some(file) => file,
                        None => file.insert(File::create(&path)?),
                    };
                    file.write_all(entries.map(|entry| entry + "\n").collect::<String>().as_bytes())
                };
                if let Err(error) = write() {
                    log::warn!("{}: {error}", cannot_write(path));
                    self.sink = Sink::Nothing;
                }
            }
            Sink::LastLines(lines) => {
                lines.extend(entries.map(|entry| excerpt(&entry)));
                lines.drain(..lines.len().saturating_sub(KEPT_LINES));
            }
        }
    }

    /// The end of a transcript that was kept in memory.
    pub fn into_last_lines(self) -> Vec<String> {
        if let Sink::LastLines(lines) = self.sink { lines.into() } else { Vec::new() }
    }
}
