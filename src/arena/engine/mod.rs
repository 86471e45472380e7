//! A program as a player: its process, and the manager's side of the protocol that it speaks.

mod botzone;
pub mod check;
mod connection;
mod driver;
mod nboard;
mod piskvork;
mod process;
mod reply;
mod requests;
mod session;
mod sparring;
mod transcript;
mod trial;

pub use driver::Engine;
pub use transcript::Transcript;
pub use trial::try_engine;
