//! Plays games one after another.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use super::stalls;
use crate::arena::engine::{Engine, Transcript, try_engine};
use crate::arena::play::{Abort, Sitter, play};
use crate::arena::played::PlayedGame;
use crate::arena::schedule::Fixture;
use crate::arena::setup::{Launches, Settings};
use crate::arena::store::file_name_part;
use crate::round::BySeat;

/// After a stall, a worker can see its timeout before the signal has been counted.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// What all workers share.
#[derive(Clone, Copy)]
pub struct Venue<'a> {
    pub settings: &'a Settings,
    pub launches: &'a Launches,
    pub stop: &'a AtomicBool,
    pub log_dir: Option<&'a Path>,
}

impl Venue<'_> {
    /// Finds an engine that cannot play before any game does.
    pub fn try_all_engines(&self) -> Result<(), Abort> {
        for (index, entrant) in self.settings.engines.iter().enumerate() {
            try_engine(entrant, &self.launches[&entrant.name], self.settings, self.stop, self.log(0, index))?;
        }
        Ok(())
    }

    fn log(&self, game_number: usize, engine: usize) -> Transcript {
        let Some(dir) = self.log_dir else { return Transcript::default() };
        let name = file_name_part(&self.settings.engines[engine].name);
        Transcript::to_file(dir.join(format!("{game_number:06}_{}_{name}.log", engine + 1)))
    }
}

pub struct Worker<'a> {
    venue: Venue<'a>,
    engines: Vec<Engine<'a>>,
}

impl<'a> Worker<'a> {
    pub fn new(venue: Venue<'a>) -> Self {
        let entrants = venue.settings.engines.iter();
        let engines =
            entrants.map(|entrant| Engine::new(entrant, &venue.launches[&entrant.name], venue.stop));
        Self { venue, engines: engines.collect() }
    }

    pub fn play(&mut self, fixture: Fixture) -> Result<PlayedGame, Abort> {
        loop {
            let stalls_before = stalls::count();
            let game = self.play_once(fixture)?;
            if game.ending.is_forfeit() || game.usage.black.late + game.usage.white.late > 0 {
                thread::sleep(SIGNAL_DELAY);
            }
            if stalls::count() == stalls_before {
                return Ok(game);
            }
            log::warn!("game {} is played again, as the tournament was suspended during it", fixture.number);
        }
    }

    fn play_once(&mut self, fixture: Fixture) -> Result<PlayedGame, Abort> {
        let settings = self.venue.settings;
        for (index, engine) in self.engines.iter_mut().enumerate() {
            if fixture.engines.contains(&index) {
                engine.log = self.venue.log(fixture.number, index);
            } else {
                engine.quit();
                engine.log = Transcript::default();
            }
        }
        let [first, second] = self.engines.get_disjoint_mut(fixture.engines).expect("no engine meets itself");
        let arrivals = [first.start_game(settings)?, second.start_game(settings)?];
        let seats = BySeat {
            first: sitter(first, arrivals[0].is_new_process),
            second: sitter(second, arrivals[1].is_new_process),
        };
        let mut game = play(settings, fixture, seats)?;
        for (engine, arrival) in [first, second].into_iter().zip(arrivals) {
            let side = game.side_of(&engine.entrant.name);
            engine.log.note('#', &game.reason);
            game.usage[side].peak_memory = engine.finish_game(game.was_forfeited_by(side));
            game.usage[side].failed_starts = arrival.failed_starts;
        }
        Ok(game)
    }
}

fn sitter<'s>(engine: &'s mut Engine, is_new_process: bool) -> Sitter<'s> {
    let limits = &engine.entrant.limits;
    Sitter { player: engine, limits, warm_up: if is_new_process { limits.warm_up.0 } else { Duration::ZERO } }
}
