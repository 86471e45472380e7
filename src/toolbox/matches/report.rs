//! `fivefold report`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::arena::export;
use crate::arena::standings::Standings;
use crate::arena::store::{REPORT_FILE, Store};

/// Rebuild a tournament's table, game files and report, or merge its shares
#[derive(clap::Args)]
pub struct ReportCommand {
    /// A tournament's folder, or the folders of its shares
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// The folder to merge into [default: a single DIR itself, or else under tournaments/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl ReportCommand {
    pub fn run(self) -> Result<()> {
        let mut shares = self.dirs.iter().map(|dir| Store::read(dir)).collect::<Result<Vec<_>>>()?;
        let store = match self.out {
            None if shares.len() == 1 => shares.remove(0),
            out => merge(&shares, out)?,
        };
        publish(&store, &Standings::of(&store.settings, &store.journal)?)
    }
}

fn merge(shares: &[Store], out: Option<PathBuf>) -> Result<Store> {
    let first = &shares[0];
    for share in shares {
        if let Some(conflict) = share.settings.conflict_with(&first.settings) {
            bail!(
                "{} is no share of the tournament in {}: {conflict}",
                share.dir.display(),
                first.dir.display()
            );
        }
    }
    let dir = out.unwrap_or_else(|| Store::default_dir(&first.settings, ""));
    let mut merged = Store::claim(&dir, &first.settings)?;
    for share in shares {
        let repeated = merged.absorb(share)?;
        if repeated > 0 {
            log::warn!(
                "{repeated} games of {} were already played elsewhere, and are left out",
                share.dir.display()
            );
        }
    }
    Ok(merged)
}

/// Rebuilds a folder's derived files and prints its summary.
pub(super) fn publish(store: &Store, standings: &Standings) -> Result<()> {
    let written = export::write_all(store, standings);
    let mut text = export::summary(standings);
    if written.is_ok() {
        text += &format!("Report: {}\n", store.dir.join(REPORT_FILE).display());
    }
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => written.and(Err(error.into())),
        _ => written,
    }
}
