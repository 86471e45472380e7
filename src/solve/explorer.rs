//! The board that the proof searches walk on, with their budget and their memory of failed fours.

use super::budget::{Budget, Limit};
use super::failures::Failures;
use crate::board::{Board, Cell, CellSet, Threat};
use crate::game::Position;

pub(super) struct Explorer {
    pub board: Board,
    pub budget: Budget,
    pub failures: Failures,
}

impl Explorer {
    pub fn new(position: &Position, budget: Budget, memory_bytes: usize) -> Self {
        Self { board: Board::new(position), budget, failures: Failures::new(memory_bytes) }
    }

    /// Looks at the position after a move, and takes the move back.
    #[inline(always)]
    pub fn after<T>(
        &mut self,
        cell: Cell,
        look: impl FnOnce(&mut Self) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        self.budget.spend_node()?;
        self.board.play(cell);
        let seen = look(self);
        self.board.undo();
        seen
    }

    /// Looks at the position as if the side to move had passed.
    #[inline(always)]
    pub fn after_pass<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        self.board.pass();
        let seen = look(self);
        self.board.pass();
        seen
    }

    /// Runs a part of the search on a few nodes; `None` if they were too few.
    pub fn within<T>(
        &mut self,
        nodes: u64,
        look: impl FnOnce(&mut Self) -> Result<T, Limit>,
    ) -> Result<Option<T>, Limit> {
        let outer_limit = self.budget.last_node;
        self.budget.last_node = outer_limit.min(self.budget.nodes() + nodes);
        let seen = look(self);
        self.budget.last_node = outer_limit;
        match seen {
            Err(Limit::Nodes) if self.budget.nodes() < outer_limit => Ok(None),
            seen => seen.map(Some),
        }
    }

    #[inline(always)]
    pub fn is_legal(&self, cell: Cell) -> bool {
        !self.board.is_foul(self.board.to_move(), cell)
    }

    /// What the side to move would make at a cell.
    #[inline(always)]
    pub fn threat(&self, cell: Cell) -> Threat {
        self.board.threat(self.board.to_move(), cell)
    }

    #[inline(always)]
    pub fn can_make_five(&self) -> bool {
        self.board.has_at_least(self.board.to_move(), Threat::Five)
    }

    #[inline(always)]
    pub fn faces_five(&self) -> bool {
        self.board.has_at_least(!self.board.to_move(), Threat::Five)
    }

    /// Those of `cells` that do not lose on the spot.
    #[inline(always)]
    pub fn viable(&self, cells: CellSet) -> CellSet {
        if self.faces_five() { cells & self.board.five_blocks() } else { cells }
    }
}
