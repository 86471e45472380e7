//! Games and studies as files. Every format is read into one model, a [`GameRecord`] with a [`Tree`]
//! of moves, and written from it.
//!
//! [`read`] and [`write`] are the ways in and out. Opening lists have their own, [`read_openings`].

mod detect;
mod error;
mod export;
mod flatten;
mod format;
mod formats;
mod model;
mod openings;
mod reader;
mod text;

pub use detect::read;
pub use error::{Limit, MAX_BYTES, MAX_DEPTH, MAX_GAMES, MAX_NODES, MAX_NOTES, RecordError};
pub use export::write;
pub use format::{Collection, Format, ReadOptions, Warning, Written};
pub use formats::sgf::to_sgf;
pub use model::{Choice, GameRecord, Info, Mark, Move, NodeId, Notes, Property, Shape, StatedResult, Tree};
pub use openings::{OpeningList, format_offsets, read_openings};
pub use text::{Decoded, Encoding, decode, decode_text, read_file, read_limited};
