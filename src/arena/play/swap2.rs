//! The Swap2 opening. The proposer sits as black until the colours are settled.

use std::fmt::Write;

use super::{Halt, Table};
use crate::arena::played::Choice;
use crate::game::Side;

const PROPOSER: Side = Side::Black;
const CHOOSER: Side = Side::White;

impl Table<'_, '_> {
    pub(super) fn negotiate(&mut self) -> Result<(), Halt> {
        self.offer(PROPOSER, &[3], "three stones")?;
        let choice = match self.offer(CHOOSER, &[0, 1, 2], "SWAP, one stone or two")? {
            0 => Choice::Black,
            1 => Choice::White,
            _ => Choice::TwoStones,
        };
        self.choice = Some(choice);
        let proposer_takes_white = match choice {
            Choice::Black => true,
            Choice::White => false,
            Choice::TwoStones => self.offer(PROPOSER, &[0, 1], "SWAP or one stone")? == 1,
        };
        if proposer_takes_white {
            std::mem::swap(&mut self.seats.black, &mut self.seats.white);
        }
        Ok(())
    }

    /// Shows one engine the stones, places those it adds, and counts them; `SWAP` adds none.
    fn offer(&mut self, seat: Side, counts: &[usize], expected: &str) -> Result<usize, Halt> {
        let mut request = String::from("SWAP2BOARD\n");
        for point in self.game.moves() {
            _ = writeln!(request, "{},{}", point.x(), point.y());
        }
        let answer = self.ask(seat, &(request + "DONE\n"), counts, expected)?;
        for &coordinates in &answer.points {
            self.place(seat, coordinates)?;
        }
        Ok(answer.points.len())
    }
}
