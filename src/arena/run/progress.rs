//! Shows how a run is going, on standard error: a bar on a terminal, plain lines elsewhere.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::arena::export::running_score;
use crate::arena::played::PlayedGame;
use crate::arena::standings::Standings;

const LINE_INTERVAL: Duration = Duration::from_secs(1);

pub struct Progress {
    bar: Option<ProgressBar>,
    began: Instant,
    last_line: Option<Instant>,
    /// Games that earlier runs played.
    resumed: usize,
    total: usize,
}

impl Progress {
    pub fn new(standings: &Standings, remaining: usize) -> Self {
        let (resumed, total) = (standings.games(), standings.games() + remaining);
        let bar = io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template("{bar:16} {wide_msg}").expect("the template is valid");
            ProgressBar::new(total as u64).with_style(style)
        });
        let mut progress = Self { bar, began: Instant::now(), last_line: None, resumed, total };
        if resumed > 0 {
            progress.say(&format!("Resuming after {resumed} games."));
        }
        if progress.bar.is_some() {
            progress.update(standings);
        }
        progress
    }

    pub fn note_game(&self, game: &PlayedGame) {
        if game.ending.is_forfeit() {
            self.say(&format!("Game {} forfeited ({}): {}", game.number, game.ending, game.reason));
        }
    }

    pub fn update(&mut self, standings: &Standings) {
        let done = standings.games();
        let status =
            || format!("{done}/{}{}, {}", self.total, self.time_left(done), running_score(standings));
        if let Some(bar) = &self.bar {
            bar.set_position(done as u64);
            bar.set_message(status());
        } else if self.last_line.is_none_or(|printed| printed.elapsed() >= LINE_INTERVAL) {
            self.say(&format!("Games {}", status()));
            self.last_line = Some(Instant::now());
        }
    }

    fn time_left(&self, done: usize) -> String {
        let Some(pace) = self.began.elapsed().checked_div((done - self.resumed) as u32) else {
            return String::new();
        };
        let seconds = pace.mul_f64((self.total - done) as f64).as_secs();
        format!(", {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    fn say(&self, line: &str) {
        match &self.bar {
            Some(bar) if !bar.is_hidden() => bar.println(line),
            // Nobody reading is no reason to stop playing.
            _ => _ = io::stderr().write_all(format!("{line}\n").as_bytes()),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
