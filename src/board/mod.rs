//! The search's board. It knows, for every empty cell and both colours, what a stone there would
//! make, and keeps that up to date as moves are made and taken back.

mod cell;
mod combo;
mod follow_ups;
mod foul;
mod lines;
mod patterns;
mod shape;
mod state;
mod tactics;

pub use cell::{Cell, CellSet, Direction, set_bits};
pub use combo::{Combo, Threat};
pub use follow_ups::FOLLOW_UPS;
pub use lines::{Content, Window};
pub use shape::LineClass;
pub use state::{Board, Potential};
pub use tactics::QuickWin;

/// A loop written out in full, so that its shifts and offsets become constants.
macro_rules! unrolled {
    (for $name:ident in [$($value:expr),*] $body:block) => {
        $({
            let $name = $value;
            $body
        })*
    };
}
pub(crate) use unrolled;
