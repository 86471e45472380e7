//! SGF (`FF[4]GM[4]`), with the properties that c-gomoku-cli writes.

mod read;
mod syntax;
mod write;

pub(super) use read::parse;
pub(super) use syntax::is_sgf;
pub(super) use write::write;
