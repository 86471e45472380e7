//! One task for each entry that is open. It takes the tabs' commands one at a time, stores each change,
//! and only then tells the tabs. It alone flags, and it asks the computer for its moves.

mod audience;
mod commands;
mod context;
mod jobs;
mod ledger;
mod message;
mod permissions;
mod rooms;
mod tab;
mod table;
mod task;

pub use context::Context;
pub use message::{Cursor, Message, TabId, Text, text_of};
pub use rooms::Rooms;
