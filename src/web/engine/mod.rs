//! What the server asks of the engine. Each search has a thread of its own, and they are counted.

mod analysis;
mod computer;
mod puzzles;
mod reversi;
mod review;
mod searches;

pub use analysis::Subject;
pub use computer::Thought;
pub use puzzles::judge_puzzle;
pub use review::{Reviewed, review};
pub use searches::{Job, Purpose, Queue, Searches};
