//! Plays the games that a folder still lacks, several at a time.

mod progress;
mod worker;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use progress::Progress;
use worker::Worker;

use super::engine::Abort;
use super::export;
use super::played::PlayedGame;
use super::schedule::{Fixture, Schedule, Shard};
use super::setup::{Settings, Tournament};
use super::standings::Standings;
use super::store::{Store, create_folder};

/// Quick games are saved and counted in batches, since each flush to the disk takes a while.
const BATCH_INTERVAL: Duration = Duration::from_millis(20);
/// Workers wait when the disk is this many games behind.
const BACKLOG: usize = 256;

/// How to run a tournament here. None of this changes its games.
pub struct Plan {
    pub shard: Shard,
    pub concurrency: Option<NonZeroUsize>,
    pub log: bool,
}

/// Plays until the share is done, the sequential test ends, something fails or `stop` is set.
/// Tells whether nothing is left to play. `standings` starts and ends in step with the store.
pub fn run(
    tournament: &Tournament,
    store: &mut Store,
    standings: &mut Standings,
    plan: &Plan,
    stop: &AtomicBool,
) -> Result<bool> {
    let settings = &tournament.settings;
    let schedule = Schedule::new(settings);
    let played: HashSet<usize> = store.journal.numbers().collect();
    let unplayed = || schedule.fixtures(plan.shard).filter(|fixture| !played.contains(&fixture.number));
    let remaining = unplayed().count();
    if remaining == 0 || standings.is_decided() {
        return Ok(true);
    }
    let log_dir = plan.log.then(|| store.dir.join("logs"));
    log_dir.as_deref().map(create_folder).transpose()?;
    let new_worker = || Worker::new(tournament, stop, log_dir.as_deref());
    // With two engines, the first game is that trial.
    if let Some(Err(Abort::Fatal(error))) =
        (settings.engines.len() > 2).then(|| new_worker().try_all_engines())
    {
        return Err(error);
    }

    let workers = concurrency(settings, plan).min(remaining);
    let queue = Mutex::new(unplayed());
    let (sender, receiver) = mpsc::sync_channel(BACKLOG);
    let mut keeper = Keeper { progress: Progress::new(standings, remaining), standings, store };
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            scope.spawn(|| work(new_worker(), &queue, sender));
        }
        keeper.keep(receiver, stop).inspect_err(|_| stop.store(true, Ordering::Relaxed))
    })?;
    Ok(keeper.standings.is_decided() || keeper.standings.games() == played.len() + remaining)
}

fn concurrency(settings: &Settings, plan: &Plan) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = settings.engines.iter().filter_map(|engine| engine.limits.threads).max().unwrap_or(1);
    let games = plan.concurrency.map_or((cores / threads).max(1), NonZeroUsize::get);
    let needed = games.saturating_mul(threads);
    if needed > cores {
        log::warn!(
            "{games} games at a time need {needed} cores, but there are {cores}: engines may lose on time"
        );
    }
    games
}

fn work(
    mut worker: Worker,
    queue: &Mutex<impl Iterator<Item = Fixture>>,
    sender: mpsc::SyncSender<Result<PlayedGame>>,
) {
    while let Some(fixture) = queue.lock().ok().and_then(|mut queue| queue.next()) {
        match worker.play(fixture) {
            Ok(game) => _ = sender.send(Ok(game)),
            Err(Abort::Stopped) => return,
            Err(Abort::Fatal(error)) => {
                _ = sender.send(Err(error));
                return;
            }
        }
    }
}

/// Saves finished games, and only then counts them.
struct Keeper<'k, 's> {
    store: &'k mut Store,
    standings: &'k mut Standings<'s>,
    progress: Progress,
}

impl Keeper<'_, '_> {
    /// Returns once every worker has left, or when the disk fails.
    fn keep(&mut self, receiver: mpsc::Receiver<Result<PlayedGame>>, stop: &AtomicBool) -> Result<()> {
        let mut outcome = Ok(());
        while let Ok(first) = receiver.recv() {
            let began = Instant::now();
            let mut batch = Vec::new();
            for message in [first].into_iter().chain(receiver.try_iter().take(BACKLOG)) {
                match message {
                    Ok(game) => batch.push(game),
                    Err(error) => outcome = outcome.and(Err(error)),
                }
            }
            self.record(&batch)?;
            if outcome.is_err() || self.standings.is_decided() {
                stop.store(true, Ordering::Relaxed);
            }
            thread::sleep(BATCH_INTERVAL.saturating_sub(began.elapsed()));
        }
        outcome
    }

    fn record(&mut self, games: &[PlayedGame]) -> Result<()> {
        if games.is_empty() {
            return Ok(());
        }
        games.iter().try_for_each(|game| self.store.journal.append(game))?;
        self.store.journal.sync()?;
        for game in games {
            self.standings.add(game);
            self.progress.note_game(game);
        }
        self.progress.update(self.standings);
        games.iter().try_for_each(|game| export::save_game(self.store, game))
    }
}
