//! Plays games one after another, keeping the last two engines running between them.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::arena::engine::{Abort, Engine, Transcript};
use crate::arena::play::play;
use crate::arena::played::PlayedGame;
use crate::arena::schedule::Fixture;
use crate::arena::setup::{Settings, Tournament};
use crate::arena::store::file_name_part;

pub struct Worker<'a> {
    settings: &'a Settings,
    log_dir: Option<&'a Path>,
    engines: Vec<Engine<'a>>,
}

impl<'a> Worker<'a> {
    pub fn new(tournament: &'a Tournament, stop: &'a AtomicBool, log_dir: Option<&'a Path>) -> Self {
        let Tournament { settings, launches } = tournament;
        let engines =
            settings.engines.iter().zip(launches).map(|(entrant, launch)| Engine::new(entrant, launch, stop));
        Self { settings, log_dir, engines: engines.collect() }
    }

    /// Starts every engine once, so that one that cannot play is found before any game.
    pub fn try_all_engines(&mut self) -> Result<(), Abort> {
        for index in 0..self.engines.len() {
            self.prepare(&[index], 0)?;
            self.engines[index].start_game(self.settings)?;
        }
        Ok(())
    }

    pub fn play(&mut self, fixture: Fixture) -> Result<PlayedGame, Abort> {
        self.prepare(&fixture.engines, fixture.number)?;
        let engines = self.engines.get_disjoint_mut(fixture.engines).expect("no engine meets itself");
        play(self.settings, fixture, engines)
    }

    /// Ends the engines that are not needed, and opens a log for the others.
    fn prepare(&mut self, needed: &[usize], game_number: usize) -> anyhow::Result<()> {
        for (index, engine) in self.engines.iter_mut().enumerate() {
            if !needed.contains(&index) {
                engine.quit();
                engine.log = Transcript::default();
            } else if let Some(dir) = self.log_dir {
                let name =
                    format!("{game_number:06}_{}_{}.log", index + 1, file_name_part(&engine.entrant.name));
                engine.log = Transcript::create(&dir.join(name))?;
            }
        }
        Ok(())
    }
}
