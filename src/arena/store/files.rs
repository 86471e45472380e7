//! Writing files so that a crash or a full disk leaves the old ones whole.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub fn create_folder(dir: &Path) -> Result<()> {
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))
}

/// A file that is written beside its path, and takes that place only when it is complete.
pub struct Draft {
    path: PathBuf,
    temporary: PathBuf,
    out: BufWriter<File>,
}

impl Draft {
    pub fn create(path: PathBuf) -> Result<Self> {
        let mut temporary = path.clone().into_os_string();
        temporary.push(".part");
        let file = File::create(&temporary).with_context(|| cannot_write(&path))?;
        Ok(Self { path, temporary: temporary.into(), out: BufWriter::with_capacity(1 << 16, file) })
    }

    pub fn add(&mut self, bytes: impl AsRef<[u8]>) -> Result<&mut Self> {
        self.out.write_all(bytes.as_ref()).with_context(|| cannot_write(&self.path))?;
        Ok(self)
    }

    /// Makes what has been added survive a power cut.
    pub(super) fn sync(&mut self) -> Result<&mut Self> {
        let synced = self.out.flush().and_then(|()| self.out.get_ref().sync_all());
        synced.with_context(|| cannot_write(&self.path))?;
        Ok(self)
    }

    pub fn finish(&mut self) -> Result<()> {
        let finished = self.out.flush().and_then(|()| fs::rename(&self.temporary, &self.path));
        finished.with_context(|| cannot_write(&self.path))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.temporary);
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// An engine's name, cut down to what is safe in a file name on every system.
pub fn file_name_part(name: &str) -> String {
    name.chars().take(24).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect()
}
