//! The games of one run, or of several that can be rated together.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};

use super::played::PlayedGame;
use super::schedule::{Fixture, Schedule};
use super::setup::{Entrant, Format, Settings, same};
use super::standings::Standings;
use super::store::{POOL_FILE, Store, cannot_write, create_folder, refuse_foreign_files};
use crate::files::write_whole;

pub struct Pool {
    /// Of several runs: what they share, with all their engines.
    pub settings: Settings,
    runs: Vec<Store>,
}

impl Pool {
    /// There must be at least one run.
    pub fn new(runs: Vec<Store>) -> Result<Self> {
        let mut settings = runs[0].settings.clone();
        for (index, run) in runs.iter().enumerate().skip(1) {
            for earlier in &runs[..index] {
                check_comparable(&earlier.settings, &run.settings).map_err(|difference| {
                    anyhow!(
                        "{} cannot be pooled with {}: {difference}",
                        run.dir.display(),
                        earlier.dir.display()
                    )
                })?;
            }
            for engine in &run.settings.engines {
                if settings.engine(&engine.name).is_none() {
                    settings.engines.push(engine.clone());
                }
            }
            (settings.sprt, settings.format) = (None, Format::RoundRobin);
        }
        Ok(Self { settings, runs })
    }

    pub fn is_one_run(&self) -> bool {
        self.runs.len() == 1
    }

    /// Marks a folder as this pool's, so that the next pooling may replace its files.
    pub fn claim(&self, dir: &Path) -> Result<()> {
        create_folder(dir)?;
        refuse_foreign_files(dir, POOL_FILE)?;
        let runs: Vec<_> = self.runs.iter().map(|run| run.dir.display().to_string()).collect();
        let path = dir.join(POOL_FILE);
        write_whole(&path, format!("{:#}\n", json!({ "version": 1, "runs": runs })).as_bytes())
            .with_context(|| cannot_write(&path))
    }

    pub fn standings(&self) -> Result<Standings<'_>> {
        let scheduled = self.runs.iter().map(|run| Schedule::new(&run.settings).game_count()).sum();
        let mut standings = Standings::new(&self.settings, scheduled);
        self.for_each_game(|fixture, game| {
            standings.add(fixture, game);
            Ok(())
        })?;
        if !self.is_one_run() {
            standings.pairings.retain(|pairing| pairing.results.games() > 0);
            standings.runs = self.runs.len();
        }
        Ok(standings)
    }

    /// Holds one game in memory at a time. Each run's numbers follow on from those of the run before.
    pub fn for_each_game(&self, mut visit: impl FnMut(Fixture, &PlayedGame) -> Result<()>) -> Result<()> {
        let mut earlier_pairs = 0;
        for run in &self.runs {
            let schedule = Schedule::new(&run.settings);
            let place = |engine: &Entrant| self.settings.engines.iter().position(|e| e.name == engine.name);
            let places: Vec<usize> = run.settings.engines.iter().filter_map(place).collect();
            for game in run.journal.games() {
                let mut game = game?;
                let fixture = schedule.fixture(game.number).expect("a store holds only scheduled games");
                game.number += 2 * earlier_pairs;
                let (pair, engines) =
                    (fixture.pair + earlier_pairs, fixture.engines.map(|engine| places[engine]));
                visit(Fixture { number: game.number, pair, engines, ..fixture }, &game)?;
            }
            earlier_pairs += run.journal.numbers().last().unwrap_or(0).div_ceil(2);
        }
        Ok(())
    }
}

/// One name must mean one player, and both runs must be of the same game on the same clock.
fn check_comparable(earlier: &Settings, later: &Settings) -> Result<(), String> {
    later.check_same_game(earlier)?;
    for now in &later.engines {
        if let Some(then) = earlier.engine(&now.name) {
            now.check_same_files(then)?;
            same("", &player(then), &player(now))
                .map_err(|change| format!("engine {:?}: {change}", now.name))?;
        }
    }
    // Within a run, some engines may have time odds.
    let is_shared = |now: &Entrant| earlier.engines.iter().any(|then| clock(then) == clock(now));
    if later.engines.iter().any(is_shared) {
        return Ok(());
    }
    same("", &clock(&earlier.engines[0]), &clock(&later.engines[0]))
}

fn clock(Entrant { limits, .. }: &Entrant) -> Value {
    json!({
        "turn_time": limits.turn_time, "game_time": limits.game_time, "increment": limits.increment,
        "nodes": limits.nodes, "depth": limits.depth,
    })
}

fn player(entrant: &Entrant) -> Value {
    let Entrant { arguments, protocol, info, ponder, limits, .. } = entrant;
    json!({
        "clock": clock(entrant), "arguments": arguments, "info": info, "ponder": ponder,
        "protocol": protocol, "threads": limits.threads,
    })
}
