//! Plays the games that a folder still lacks, several at a time.

mod progress;
mod stalls;
mod worker;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use progress::Progress;
use worker::{Venue, Worker};

use super::export;
use super::play::Abort;
use super::played::PlayedGame;
use super::schedule::{Fixture, Schedule};
use super::setup::{Entrant, Launches, Settings, Shard};
use super::standings::Standings;
use super::store::{Store, create_folder};

/// Quick games are saved and counted in batches, since each flush to the disk takes a while.
const BATCH_INTERVAL: Duration = Duration::from_millis(20);
/// Workers wait when the disk is this many games behind.
const BACKLOG: usize = 256;

/// How to run a tournament here. None of this changes its games.
pub struct Plan {
    pub concurrency: Option<NonZeroUsize>,
    pub log: bool,
}

pub enum Outcome {
    /// The folder had every game already.
    NothingToPlay,
    Finished,
    Interrupted,
}

/// Plays until the share is done, the sequential test ends, something fails or `stop` is set.
pub fn run(store: &mut Store, launches: &Launches, plan: &Plan, stop: &AtomicBool) -> Result<Outcome> {
    let settings = &store.settings.clone();
    let schedule = &Schedule::new(settings);
    let mut standings = Standings::new(settings, schedule.game_count());
    for game in store.journal.games() {
        count(&mut standings, schedule, &game?);
    }
    let played: HashSet<usize> = store.journal.numbers().collect();
    let shard = settings.origin.shard.unwrap_or(Shard::WHOLE);
    let unplayed = || schedule.fixtures(shard).filter(|fixture| !played.contains(&fixture.number));
    let remaining = unplayed().count();
    if remaining == 0 || standings.is_test_over() {
        return Ok(Outcome::NothingToPlay);
    }
    let log_dir = plan.log.then(|| store.dir.join("logs"));
    log_dir.as_deref().map(create_folder).transpose()?;
    let venue = Venue { settings, launches, stop, log_dir: log_dir.as_deref() };
    match venue.try_all_engines() {
        Ok(()) => {}
        Err(Abort::Stopped) => return Ok(Outcome::Interrupted),
        Err(Abort::Fatal(error)) => return Err(error),
    }

    stalls::watch();
    let workers = concurrency(settings, plan).min(remaining);
    let queue = Mutex::new(unplayed());
    let (sender, receiver) = mpsc::sync_channel(BACKLOG);
    let mut keeper = Keeper { progress: Progress::new(&standings, remaining), standings, schedule, store };
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            scope.spawn(|| work(Worker::new(venue), &queue, sender));
        }
        keeper.keep(receiver, stop).inspect_err(|_| stop.store(true, Ordering::Relaxed))
    })?;
    let is_done = keeper.standings.is_test_over() || keeper.standings.games() == played.len() + remaining;
    Ok(if is_done { Outcome::Finished } else { Outcome::Interrupted })
}

fn count(standings: &mut Standings, schedule: &Schedule, game: &PlayedGame) {
    standings.add(schedule.fixture(game.number).expect("a store holds only scheduled games"), game);
}

fn concurrency(settings: &Settings, plan: &Plan) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = settings.engines.iter().filter_map(|engine| engine.limits.threads).max().unwrap_or(1);
    // An engine that ponders needs cores beside its opponent's.
    let threads =
        threads.saturating_mul(if settings.engines.iter().any(Entrant::may_ponder) { 2 } else { 1 });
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
struct Keeper<'a> {
    store: &'a mut Store,
    schedule: &'a Schedule,
    standings: Standings<'a>,
    progress: Progress,
}

impl Keeper<'_> {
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
            if outcome.is_err() || self.standings.is_test_over() {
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
        self.store.add(games.iter().cloned().map(Ok))?;
        for game in games {
            count(&mut self.standings, self.schedule, game);
            self.progress.note_game(game);
        }
        self.progress.update(&self.standings);
        games.iter().try_for_each(|game| export::save_psq(&self.store.dir, &self.store.settings, game))
    }
}
