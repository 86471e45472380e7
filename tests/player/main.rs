//! The computer as a player: its levels and its opening decisions.

mod levels;
mod openings;

use fivefold::search::Limits;

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}
