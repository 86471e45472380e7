//! `fivefold tournament`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};

use super::report::publish;
use crate::arena::run::{Plan, run};
use crate::arena::schedule::Shard;
use crate::arena::setup::{Options, Tournament};
use crate::arena::standings::Standings;
use crate::arena::store::Store;

static STOP: AtomicBool = AtomicBool::new(false);

/// Play a match, a round robin or a gauntlet between Piskvork-protocol engines
#[derive(clap::Args)]
pub struct TournamentCommand {
    /// A TOML file of these same options; the command line overrides it
    #[arg(value_name = "FILE.toml")]
    file: Option<PathBuf>,
    /// The folder for the results; the same command resumes in it [default: under tournaments/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Games at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Play only share I of N; `fivefold report` merges the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Save each engine's dialogue under DIR/logs
    #[arg(long)]
    log: bool,
    /// An option for one engine, such as weak.turn-time=50ms or 'new.info=KEY VALUE'
    #[arg(long, value_name = "NAME.OPTION=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    options: Options,
}

impl TournamentCommand {
    pub fn run(self) -> Result<()> {
        let tournament = Tournament::new(self.gather_options()?)?;
        let settings = &tournament.settings;
        let plan =
            Plan { shard: self.shard.unwrap_or(Shard::WHOLE), concurrency: self.concurrency, log: self.log };
        if settings.sprt.is_some() && plan.shard != Shard::WHOLE {
            log::warn!("a share cannot stop early: the SPRT is decided when the shares are merged");
        }
        let dir = self.out.unwrap_or_else(|| Store::default_dir(settings, &plan.shard.suffix()));
        let mut store = Store::claim(&dir, settings)?;
        let mut standings = Standings::of(settings, &store.journal)?;
        ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed))?;

        let outcome = run(&tournament, &mut store, &mut standings, &plan, &STOP);
        if outcome.is_err() && standings.games() == 0 {
            return outcome.map(drop);
        }
        let published = publish(&store, &standings);
        let saved = format!(
            "{} games are saved in {}, and the same command resumes",
            standings.games(),
            dir.display()
        );
        match outcome.and_then(|is_finished| published.map(|()| is_finished)) {
            Ok(is_finished) => ensure!(is_finished, "interrupted. {saved}"),
            Err(error) => bail!("{error:#}. {saved}"),
        }
        Ok(())
    }

    fn gather_options(&self) -> Result<Options> {
        let load = |path: &PathBuf| Options::load(path).with_context(|| path.display().to_string());
        let file = self.file.as_ref().map(load).transpose()?;
        let mut options = self.options.clone().over(file.unwrap_or_default());
        for assignment in &self.set {
            options.set(assignment).with_context(|| format!("--set {assignment}"))?;
        }
        Ok(options)
    }
}
