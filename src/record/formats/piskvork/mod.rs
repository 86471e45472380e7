//! Piskvork's two formats, `.psq` and `.rec`. Both have a line `x,y,milliseconds` for each move.

mod lines;
mod psq;
mod rec;

pub use psq::{is_psq, read_psq, write_psq};
pub use rec::{is_rec, read_rec};
