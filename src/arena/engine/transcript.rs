//! The optional log of what an engine and the runner said to each other.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::arena::store::cannot_write;

#[derive(Default)]
pub struct Transcript(Option<(File, Instant)>);

impl Transcript {
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).with_context(|| cannot_write(path))?;
        Ok(Self(Some((file, Instant::now()))))
    }

    /// Marks: `>` to the engine, `<` from it, `!` its standard error, `#` the runner's own note.
    pub fn note(&mut self, mark: char, text: &str) {
        let Some((file, opened)) = &mut self.0 else { return };
        let seconds = opened.elapsed().as_secs_f64();
        let entry: String = text.lines().map(|line| format!("{seconds:9.3} {mark} {line}\n")).collect();
        if let Err(error) = file.write_all(entry.as_bytes()) {
            log::warn!("an engine's log is cut short: {error}");
            self.0 = None;
        }
    }
}
