//! `fivefold report`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::arena::export;
use crate::arena::pool::Pool;
use crate::arena::standings::Pin;
use crate::arena::store::{REPORT_FILE, Store, lock_derived_files};

/// Rebuild a tournament's table, game files and report, merge its shares, or pool separate runs
#[derive(clap::Args)]
pub struct ReportCommand {
    /// A tournament's folder; the folders of its shares; or runs of the same rule, size and clock
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// The folder to merge or pool into [default: a single DIR itself, or else under tournaments/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Give one engine a known rating, and rate the others from it
    #[arg(long, value_name = "NAME=RATING")]
    pin: Option<Pin>,
}

impl ReportCommand {
    pub fn run(self) -> Result<()> {
        let mut runs: Vec<Store> = Vec::new();
        for dir in &self.dirs {
            let run = Store::read(dir)?;
            if !runs.iter().any(|earlier| earlier.dir.canonicalize().ok() == dir.canonicalize().ok()) {
                runs.push(run);
            }
        }
        let pin = self.pin.as_ref();
        if let ([run], None) = (&runs[..], &self.out) {
            return publish(&run.dir, pin);
        }
        if are_shares(&runs)? {
            pin.map(|pin| pin.engine_in(&runs[0].settings)).transpose()?;
            let merged = merge(&runs, self.out)?;
            return publish(&merged.dir, pin);
        }
        let pool = Pool::new(runs)?;
        pin.map(|pin| pin.engine_in(&pool.settings)).transpose()?;
        let dir = self.out.unwrap_or_else(|| Store::default_dir(&format!("pool-{}", pool.settings.digest())));
        pool.claim(&dir)?;
        let _lock = lock_derived_files(&dir)?;
        write_and_print(&dir, &pool, pin)
    }
}

fn are_shares(runs: &[Store]) -> Result<bool> {
    for (index, run) in runs.iter().enumerate() {
        for earlier in &runs[..index] {
            if !run.is_share_with(earlier)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn merge(shares: &[Store], out: Option<PathBuf>) -> Result<Store> {
    let mut settings = shares[0].settings.clone();
    settings.origin.shard = None;
    let dir = out.unwrap_or_else(|| Store::default_dir(&settings.digest()));
    let mut merged = Store::claim(&dir, &settings)?;
    for share in shares {
        ensure!(
            share.is_share_with(&merged)?,
            "{} holds other games than {}. Choose another --out",
            dir.display(),
            share.dir.display()
        );
    }
    shares.iter().try_for_each(|share| merged.absorb(share))?;
    Ok(merged)
}

/// Rebuilds a tournament's derived files and prints its summary.
pub(super) fn publish(dir: &Path, pin: Option<&Pin>) -> Result<()> {
    // Read under the lock, so that an older state never replaces a newer one.
    let _lock = lock_derived_files(dir)?;
    write_and_print(dir, &Pool::new(vec![Store::read(dir)?])?, pin)
}

fn write_and_print(dir: &Path, pool: &Pool, pin: Option<&Pin>) -> Result<()> {
    let mut standings = pool.standings()?;
    if let Some(pin) = pin {
        standings.anchor = Some((pin.engine_in(&pool.settings)?, pin.rating));
    }
    let written = export::write_all(dir, pool, &standings);
    let mut text = export::summary(&standings);
    if written.is_ok() {
        text += &format!("Report: {}\n", dir.join(REPORT_FILE).display());
    }
    written.and(print(&text))
}

/// A reader that has left, such as `head`, is no error.
pub(super) fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
