//! What `selfplay`, `train` and `tune` share: their files, with errors that name them, and their threads.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Context;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::eval::Weights;
use crate::files::write_whole;

pub fn load_weights(path: Option<&Path>) -> anyhow::Result<Option<Weights>> {
    path.map(|path| Weights::load(path).with_context(|| format!("cannot load {}", path.display())))
        .transpose()
}

pub fn create_folder(path: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_whole(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// With one thread for each core, unless told otherwise.
pub fn pool(threads: Option<NonZeroUsize>) -> anyhow::Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).build()?)
}
