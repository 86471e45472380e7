//! `fivefold tournament`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};

use super::report::{print, publish};
use crate::arena::run::{Outcome, Plan, run};
use crate::arena::setup::{Options, Settings, Shard, prepare};
use crate::arena::standings::Pin;
use crate::arena::store::Store;
use crate::toolbox::interrupt::on_interrupt;

static STOP: AtomicBool = AtomicBool::new(false);

/// Play a match, a round robin or a gauntlet between engines, at gomoku or Reversi
#[derive(clap::Args)]
pub struct TournamentCommand {
    /// A TOML file of these same options; the command line overrides it
    #[arg(value_name = "FILE.toml")]
    file: Option<PathBuf>,
    /// The folder for the results; alone, it resumes. More --games or another --engine grow it [default: under tournaments/]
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
    /// Give one engine a known rating, and rate the others from it
    #[arg(long, value_name = "NAME=RATING")]
    pin: Option<Pin>,
    /// An option for one engine, such as weak.turn-time=50ms or 'new.info=KEY VALUE'
    #[arg(long, value_name = "NAME.OPTION=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    options: Options,
}

impl TournamentCommand {
    pub fn run(self) -> Result<()> {
        let earlier = self.out.as_deref().map(Store::settings_in).transpose()?.flatten();
        let stored = earlier.as_ref().filter(|_| self.file.is_none() && self.options.builds_on_a_folder());
        let shard = self.shard.or(stored.and_then(|stored| stored.origin.shard)).unwrap_or(Shard::WHOLE);
        let (settings, launches) = prepare(self.gather_options(stored)?, shard, earlier.as_ref())?;
        self.pin.as_ref().map(|pin| pin.engine_in(&settings)).transpose()?;
        if settings.sprt.is_some() && shard != Shard::WHOLE {
            log::warn!("a share cannot stop early: the SPRT is decided when the shares are merged");
        }
        let dir = self.out.unwrap_or_else(|| Store::default_dir(&(settings.digest() + &shard.suffix())));
        let mut store = Store::claim(&dir, &settings)?;
        on_interrupt(|| STOP.store(true, Ordering::Relaxed))?;

        let outcome =
            run(&mut store, &launches, &Plan { concurrency: self.concurrency, log: self.log }, &STOP);
        let games = store.journal.numbers().count();
        if outcome.is_err() && games == 0 {
            return outcome.map(drop);
        }
        let published = publish(&dir, self.pin.as_ref());
        let saved = format!("{games} games are saved in {}, and the same command resumes", dir.display());
        match outcome.and_then(|outcome| published.map(|()| outcome)) {
            Ok(Outcome::NothingToPlay) if games > 0 => {
                let date = store.last_played()?.date();
                print(&format!("All {games} games were played earlier, the last on {date}; none now.\n"))
            }
            Ok(Outcome::Finished | Outcome::NothingToPlay) => Ok(()),
            Ok(Outcome::Interrupted) => bail!("interrupted. {saved}"),
            Err(error) => bail!("{error:#}. {saved}"),
        }
    }

    fn gather_options(&self, stored: Option<&Settings>) -> Result<Options> {
        let typed = self.options.clone();
        let mut options = match (stored, &self.file) {
            (Some(stored), _) => typed.over_stored(stored),
            (None, Some(path)) => typed.over(
                Options::load(path, self.options.encoding).with_context(|| path.display().to_string())?,
            ),
            (None, None) => typed.over(Options::default()),
        };
        options.check_suits_game()?;
        options.complete_engines(
            &self.out.as_deref().map_or_else(|| Store::default_dir("engines"), |out| out.join("engines")),
        )?;
        for assignment in &self.set {
            options.set(assignment).with_context(|| format!("--set {assignment}"))?;
        }
        Ok(options)
    }
}
