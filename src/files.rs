//! Writing a file so that it is either complete or untouched, whenever the process dies.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const DRAFT_SUFFIX: &str = ".partial";
const RANDOM_CHARACTERS: usize = 6;

/// A file that is written beside its path, and takes that place only when it is finished.
/// Dropping it unfinished leaves nothing behind.
pub struct Draft {
    path: PathBuf,
    out: BufWriter<NamedTempFile>,
}

impl Draft {
    pub fn create(path: impl Into<PathBuf>) -> io::Result<Self> {
        let path = path.into();
        // Made as an ordinary file, since a temporary one would be private to its owner.
        let file = tempfile::Builder::new()
            .prefix(&draft_prefix(&path))
            .rand_bytes(RANDOM_CHARACTERS)
            .suffix(DRAFT_SUFFIX)
            .make_in(folder_of(&path), |draft| File::create_new(draft))?;
        Ok(Self { path, out: BufWriter::with_capacity(1 << 16, file) })
    }

    /// Puts the file in place. It is synced first, so that a power cut cannot leave it empty.
    pub fn finish(mut self) -> io::Result<()> {
        self.out.flush()?;
        self.out.get_ref().as_file().sync_all()?;
        self.finish_unsynced()
    }

    /// Like [`Self::finish`], but fails if the path is taken.
    pub fn finish_new(self) -> io::Result<()> {
        let file = self.out.into_inner()?;
        file.as_file().sync_all()?;
        file.persist_noclobber(&self.path)?;
        Ok(())
    }

    /// Puts the file in place without waiting for the disk: for files that can be made again.
    pub fn finish_unsynced(self) -> io::Result<()> {
        self.out.into_inner()?.persist(&self.path)?;
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::create(path)?;
    draft.write_all(bytes)?;
    draft.finish()
}

/// Removes the drafts of `path` that killed processes left. No other process may be writing it.
pub fn remove_drafts_of(path: &Path) -> io::Result<()> {
    let prefix = draft_prefix(path);
    remove_drafts(folder_of(path), |found| found == prefix)
}

/// Removes every draft that killed processes left in a folder. No other process may be writing there.
pub fn remove_drafts_in(folder: &Path) -> io::Result<()> {
    remove_drafts(folder, |_| true)
}

fn remove_drafts(folder: &Path, has_prefix: impl Fn(&str) -> bool) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if prefix_if_draft(&entry.file_name().to_string_lossy()).is_some_and(&has_prefix) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// `list.txt.` for `list.txt.x7Qa2b.partial`.
fn prefix_if_draft(name: &str) -> Option<&str> {
    let stem = name.strip_suffix(DRAFT_SUFFIX)?;
    let (prefix, random_part) = stem.split_at(stem.rfind('.')? + 1);
    (random_part.len() == RANDOM_CHARACTERS).then_some(prefix)
}

fn draft_prefix(path: &Path) -> String {
    format!("{}.", path.file_name().unwrap_or_default().display())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_finished_draft_replaces_the_file_and_none_stays_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("list.txt");
        write_whole(&path, b"old").unwrap();
        let mut dropped = Draft::create(&path).unwrap();
        dropped.write_all(b"new").unwrap();
        drop(dropped);
        std::mem::forget(Draft::create(&path).unwrap());
        fs::write(folder.path().join("list.txt.my-notes.partial"), "kept").unwrap();
        std::mem::forget(Draft::create(folder.path().join("other.txt")).unwrap());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);

        remove_drafts_of(&path).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
        remove_drafts_in(folder.path()).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
}
