//! Openings for Reversi.

use anyhow::{Result, ensure};

use crate::arena::reversi::points_of;
use crate::game::Point;
use crate::reversi::{Game, record};

pub fn built_in() -> Vec<Vec<Point>> {
    read(include_str!("sets/reversi.txt")).expect("the built-in set is valid")
}

/// Reads move strings, one a line, or GGF.
pub fn read(text: &str) -> Result<Vec<Vec<Point>>> {
    let mut openings = Vec::new();
    for (number, record) in (1..).zip(record::read(text)?) {
        let game = record.game;
        ensure!(game.start() == Game::default().start(), "opening {number} is not from the usual start");
        ensure!(!game.position().is_over(), "opening {number} is a finished game");
        openings.push(points_of(&game));
    }
    ensure!(!openings.is_empty(), "it holds no opening");
    Ok(openings)
}
