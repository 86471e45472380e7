//! Keeps two runs from writing the same files.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::common::beside;

/// The system lets go of it when the process ends, however that happens.
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Locks `subject` through an empty file beside it.
    pub fn take(subject: &Path) -> anyhow::Result<Self> {
        let path = beside(subject, "lock");
        let opened = File::options().create(true).append(true).read(true).open(&path);
        let file = opened.with_context(|| format!("cannot write {}", subject.display()))?;
        match file.try_lock() {
            Ok(()) => Ok(Self { path, _file: file }),
            Err(TryLockError::WouldBlock) => bail!("{} is in use by another run", subject.display()),
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock {}", path.display()))
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file with anything in it is not one of ours.
        if fs::metadata(&self.path).is_ok_and(|metadata| metadata.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
