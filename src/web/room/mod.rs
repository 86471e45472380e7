//! One task for each entry that is open. It takes the tabs' commands one at a time, stores each change,
//! and only then tells the tabs. It alone flags, and it asks the computer for its moves.

mod ledger;
mod message;
mod rooms;
mod tab;
mod task;

pub use message::{Cursor, Message, TabId};
pub use rooms::Rooms;
