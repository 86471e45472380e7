//! Plays games one after another, keeping the last two engines running between them.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::arena::engine::{Abort, Engine, Transcript};
use crate::arena::play::play;
use crate::arena::played::PlayedGame;
use crate::arena::schedule::Fixture;
use crate::arena::setup::Tournament;
use crate::arena::store::file_name_part;

pub struct Worker<'a> {
    tournament: &'a Tournament,
    stop: &'a AtomicBool,
    log_dir: Option<&'a Path>,
    running: Vec<(usize, Engine<'a>)>,
}

impl<'a> Worker<'a> {
    pub fn new(tournament: &'a Tournament, stop: &'a AtomicBool, log_dir: Option<&'a Path>) -> Self {
        Self { tournament, stop, log_dir, running: Vec::new() }
    }

    /// Starts every engine once, so that one that cannot play is found before any game.
    pub fn try_all_engines(&mut self) -> Result<(), Abort> {
        for index in 0..self.tournament.launches.len() {
            self.engine(index, 0)?.start_game(&self.tournament.settings)?;
        }
        Ok(())
    }

    pub fn play(&mut self, fixture: Fixture) -> Result<PlayedGame, Abort> {
        self.running.retain(|(index, _)| fixture.engines.contains(index));
        let [first, second] = fixture.engines.map(|index| self.engine(index, fixture.number));
        let mut engines = [first?, second?];
        let game = play(&self.tournament.settings, fixture, engines.each_mut());
        self.running.extend(fixture.engines.into_iter().zip(engines));
        game
    }

    fn engine(&mut self, index: usize, game_number: usize) -> anyhow::Result<Engine<'a>> {
        let entrant = &self.tournament.settings.engines[index];
        let mut engine = match self.running.iter().position(|&(running, _)| running == index) {
            Some(position) => self.running.swap_remove(position).1,
            None => Engine::new(entrant, &self.tournament.launches[index], self.stop),
        };
        if let Some(dir) = self.log_dir {
            let name = format!("{game_number:06}_{}_{}.log", index + 1, file_name_part(&entrant.name));
            engine.log = Transcript::create(&dir.join(name))?;
        }
        Ok(engine)
    }
}
