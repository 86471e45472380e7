//! A game with what its file says about it.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::game::Side;
use crate::reversi::rules::Game;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub game: Game,
    /// GGF properties, such as `PB` and `PW` for the players, in the file's order. Those that give
    /// the game itself (`GM`, `BO`, `B`, `W`) are not among them.
    pub tags: Vec<(String, String)>,
    /// By index into the game's moves.
    pub notes: BTreeMap<usize, Note>,
}

/// What a player said with a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Note {
    /// In discs.
    pub score: Option<f32>,
    pub time: Option<Duration>,
}

/// How a game ended before the board decided it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Resignation,
    Timeout,
}

impl Record {
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        self.tags.retain(|(known, _)| known != name);
        self.tags.push((name.to_owned(), value.into()));
    }

    /// Black's margin as the file states it, and the forfeit if there was one.
    pub fn result(&self) -> Option<(f32, Option<Forfeit>)> {
        let result = self.tag("RE")?;
        let (margin, cause) = result.split_once(':').unwrap_or((result, ""));
        let forfeit = match cause.trim() {
            "r" => Some(Forfeit::Resignation),
            "t" => Some(Forfeit::Timeout),
            _ => None,
        };
        Some((margin.trim().parse().ok()?, forfeit))
    }

    pub fn set_result(&mut self, black_margin: i32, forfeit: Option<Forfeit>) {
        let cause = match forfeit {
            Some(Forfeit::Resignation) => ":r",
            Some(Forfeit::Timeout) => ":t",
            None => "",
        };
        self.set_tag("RE", format!("{black_margin:+}.000{cause}"));
    }

    /// Gives each side this much for the game.
    pub fn set_clock(&mut self, time: Duration) {
        let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
        let fraction = match time.subsec_millis() {
            0 => String::new(),
            milliseconds => format!(".{milliseconds:03}"),
        };
        self.set_tag("TI", format!("{minutes}:{seconds:02}{fraction}"));
    }

    /// What `side` has left after the times noted with its moves, if the game has a clock.
    /// A GGF clock is `initial/increment/extension`; using the extension loses, so it is not counted.
    pub fn time_left(&self, side: Side) -> Option<Duration> {
        let clock = self.tag(["TB", "TW"][side.index()]).or(self.tag("TI"))?;
        let mut parts = clock.split('/').map(|part| parse_time(part.split(',').next()?));
        let mut left = parts.next()??;
        let increment = parts.next().flatten().unwrap_or_default();
        for (&index, note) in &self.notes {
            if let Some(time) = note.time.filter(|_| self.game.positions()[index].to_move() == side) {
                left = left.saturating_sub(time).saturating_add(increment);
            }
        }
        Some(left)
    }
}

/// Reads `[[hours:]minutes:]seconds`.
pub(super) fn parse_time(text: &str) -> Option<Duration> {
    let mut seconds = 0.0;
    for part in text.split(':') {
        seconds = 60.0 * seconds + part.trim().parse::<f64>().ok()?;
    }
    Duration::try_from_secs_f64(seconds).ok()
}
