//! RenLib's `.lib`: one tree of alternating moves on 15x15, with comments, marks and board text.

mod layout;
mod read;
mod write;

pub use read::{is_lib, read};
pub use write::write;
