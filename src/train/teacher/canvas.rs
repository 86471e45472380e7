//! A position as the teacher sees it: 128 facts about each cell of a square canvas, a bit each.

use super::situation::options;
use crate::board::{Board, Cell, Direction, LineClass, Threat};
use crate::eval::features::Context;
use crate::game::{Rule, Size};

pub type Facts = [u8; 16];

/// The bits below this say which class each side would make along each line.
const OPTION: usize = 2 * 4 * (LineClass::COUNT - 1);
const ON_BOARD: usize = OPTION + 1;
const ON_CANVAS: usize = ON_BOARD + 1;
const THREATENED: usize = ON_CANVAS + 1;
const OVERLINE_WINS: usize = THREATENED + 1;
const FIRST_CONTEXT: usize = OVERLINE_WINS + 1;
/// For the mover and then the enemy: a stone, a foul, and each of [`THREATS`].
const FIRST_OF_SIDES: usize = FIRST_CONTEXT + Context::COUNT;
const THREATS: [Threat; 5] =
    [Threat::Three, Threat::DoubleThree, Threat::FourPlus, Threat::FourThree, Threat::WinningFour];

/// The board lies in the top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Canvas {
    #[value(name = "15")]
    Small = 15,
    #[value(name = "20")]
    Large = 20,
}

impl Canvas {
    /// The smallest that holds the board, if any does.
    pub fn of(size: Size) -> Option<Self> {
        [Self::Small, Self::Large].into_iter().find(|&canvas| size.width().max(size.height()) <= canvas as u8)
    }

    pub fn area(self) -> usize {
        self as usize * self as usize
    }

    /// Of an opinion or a target: a number for each cell, and then one for the value.
    pub fn row_length(self) -> usize {
        self.area() + 1
    }

    pub fn index(self, cell: Cell) -> usize {
        let point = cell.point();
        usize::from(point.y()) * self as usize + usize::from(point.x())
    }

    pub fn draw(self, board: &Board, facts: &mut [Facts]) {
        let bit = |index: usize, is_set: bool| u128::from(is_set) << index;
        let (us, options) = (board.to_move(), options(board));
        let everywhere = bit(ON_CANVAS, true)
            | bit(ON_BOARD, true)
            | bit(THREATENED, board.forced_replies().is_some())
            | bit(OVERLINE_WINS, board.rule() == Rule::CaroOverline)
            | bit(FIRST_CONTEXT + Context::new(board.rule(), us).index(), true);
        facts.fill(bit(ON_CANVAS, true).to_le_bytes());
        for cell in board.cells().iter() {
            let mut bits = everywhere | bit(OPTION, options.contains(cell));
            for (owner, side) in [us, !us].into_iter().enumerate() {
                let mut lines = 0u64;
                for direction in Direction::ALL {
                    let class = board.potential(cell).class(side, direction) as usize;
                    lines |= (1 << class >> 1) << (direction.index() * (LineClass::COUNT - 1));
                }
                let mut others = u8::from(board.window(cell, Direction::Row).centre() == side.into());
                others |= u8::from(board.is_foul(side, cell)) << 1;
                for (index, threat) in THREATS.into_iter().enumerate() {
                    others |= u8::from(board.threat(side, cell) == threat) << (2 + index);
                }
                bits |= u128::from(lines) << (owner * OPTION / 2);
                bits |= u128::from(others) << (FIRST_OF_SIDES + owner * (2 + THREATS.len()));
            }
            facts[self.index(cell)] = bits.to_le_bytes();
        }
    }
}
