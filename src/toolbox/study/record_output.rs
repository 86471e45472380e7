//! Where a command writes game records, and in which format.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use crate::files::Draft;
use crate::record::{self, Encoding, Format, GameRecord};

#[derive(Args)]
pub struct RecordOutput {
    /// sgf, lib, psq, pos or moves [default: the ending of --out]
    #[arg(long, value_name = "FORMAT", required_unless_present = "out")]
    to: Option<Format>,
    /// Write this file, in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists, unless it is the input
    #[arg(long, requires = "out")]
    force: bool,
    /// The code page of a .lib's comments, such as gbk [default: that of --encoding, or UTF-8]
    #[arg(long, value_name = "ENCODING")]
    out_encoding: Option<Encoding>,
}

impl RecordOutput {
    /// Calls `make` only once the options are found to be sound.
    pub fn write(
        &self,
        input: &Path,
        input_encoding: Option<Encoding>,
        make: impl FnOnce() -> Result<Vec<GameRecord>>,
    ) -> Result<()> {
        let format = self.format()?;
        ensure!(
            self.out_encoding.is_none() || format == Format::Lib,
            "--out-encoding is only for .lib: {format} is always written in UTF-8"
        );
        if let Some(path) = &self.out {
            self.check_output(path, input)?;
        } else if matches!(format, Format::Lib | Format::Pos) {
            ensure!(!io::stdout().is_terminal(), "{format} is not text: name a file with --out");
        }
        let written = record::write(&make()?, format, self.out_encoding.or(input_encoding))?;
        for loss in &written.losses {
            eprintln!("warning: {loss}");
        }
        match &self.out {
            Some(path) => {
                self.save(path, &written.bytes).with_context(|| format!("cannot write {}", path.display()))
            }
            None => print(&written.bytes),
        }
    }

    fn format(&self) -> Result<Format> {
        let ending = self.out.as_deref().and_then(Path::extension).and_then(|ending| ending.to_str());
        let format = self.to.or_else(|| ending?.parse().ok());
        format.ok_or_else(|| anyhow!("name the format with --to: sgf, lib, psq, pos or moves"))
    }

    fn check_output(&self, path: &Path, input: &Path) -> Result<()> {
        let Ok(existing) = path.symlink_metadata() else { return Ok(()) };
        let name = path.display();
        ensure!(existing.is_file(), "{name} is a folder, a link or a device: name a plain file");
        // A conversion can lose things, and then the input is their only copy.
        let is_input = fs::canonicalize(input).ok() == Some(fs::canonicalize(path)?);
        ensure!(!is_input, "{name} is the input: name another file");
        ensure!(self.force, "{name} exists: replace it with --force");
        Ok(())
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut draft = Draft::create(path)?;
        draft.write_all(bytes)?;
        if self.force { draft.finish() } else { draft.finish_new() }
    }
}

fn print(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).context("cannot write to standard output")
}
