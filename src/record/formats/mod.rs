//! A reader for each format, and a writer for five of them.

pub mod contest;
pub mod lib;
pub mod moves;
pub mod piskvork;
pub mod playok;
pub mod pos;
pub mod rif;
pub mod sav;
pub mod sgf;
