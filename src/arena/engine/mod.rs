//! A Piskvork-protocol program as a player: the manager's side of the protocol.

pub mod check;
mod connection;
mod piskvork;
mod process;
mod reply;
mod requests;
mod session;
mod sparring;
mod transcript;
mod trial;

pub use piskvork::{Abort, Engine};
pub use transcript::Transcript;
pub use trial::try_engine;
