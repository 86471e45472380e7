//! What the training commands share: their files, with errors that name them, their output and their threads.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Context;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::eval::Weights;
use crate::files::{remove_drafts_of, write_whole};
use crate::train::model::Model;

/// What a shell reports for a program that a closed pipe has ended.
const CLOSED_PIPE_STATUS: i32 = 141;

pub fn load_weights(path: Option<&Path>) -> anyhow::Result<Option<Weights>> {
    path.map(|path| Weights::load(path).with_context(|| format!("cannot load {}", path.display())))
        .transpose()
}

pub fn load_model(path: &Path) -> anyhow::Result<Model> {
    Model::load(path).with_context(|| format!("cannot load {}", path.display()))
}

pub fn create_folder(path: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Also clears what a killed run left of the same file, so the caller must hold its lock.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written = remove_drafts_of(path).and_then(|()| write_whole(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// `path` with a further extension.
pub fn beside(path: &Path, extension: &str) -> PathBuf {
    path.with_file_name(format!("{}.{extension}", path.file_name().unwrap_or_default().display()))
}

/// Prints a line. If nobody reads any longer the program ends quietly; every command here resumes.
pub fn say(line: &str) {
    if writeln!(io::stdout(), "{line}").is_err() {
        std::process::exit(CLOSED_PIPE_STATUS);
    }
}

/// With one thread for each core, unless told otherwise.
pub fn pool(threads: Option<NonZeroUsize>) -> anyhow::Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).build()?)
}
