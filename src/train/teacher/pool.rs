//! Many games at once, so that the teacher gives its opinions in large batches.

use fastrand::Rng;
use rayon::prelude::*;

use super::canvas::{Canvas, Facts};
use super::table::Table;
use super::tree::Opinion;
use crate::train::data::shard::TrainingGame;

pub struct Pool {
    canvas: Canvas,
    tables: Vec<Table>,
}

impl Pool {
    /// Each move gets `opinions`.
    pub fn new(canvas: Canvas, game_count: usize, opinions: u32, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { canvas, tables: (0..game_count).map(|_| Table::new(canvas, opinions, rng.fork())).collect() }
    }

    /// Draws the position that each game waits at.
    pub fn ask(&self, facts: &mut [Facts]) {
        let by_table = facts.par_chunks_mut(self.canvas.area()).zip(&self.tables);
        by_table.for_each(|(facts, table)| self.canvas.draw(&table.board, facts));
    }

    /// Takes a row for each of those positions, and returns the games that ended.
    pub fn hear(&mut self, opinions: &[f32]) -> Vec<TrainingGame> {
        let canvas = self.canvas;
        let by_table = opinions.par_chunks(canvas.row_length()).zip(&mut self.tables);
        by_table.filter_map(|(row, table)| table.play_on(Opinion { canvas, row })).collect()
    }
}
