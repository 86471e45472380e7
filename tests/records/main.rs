//! The tree of moves, every file format, and `fivefold convert`.

mod commands;
mod faults;
mod formats;
mod fuzz;
mod limits;
mod openings;
mod released;
mod round_trips;
mod rounds;
mod saved;
mod support;
mod tree;
