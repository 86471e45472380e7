//! How the computer decides, for the engine, the runner and the server alike: its levels, balancing
//! and opening decisions.

pub mod balance;
mod computer;
mod effort;
pub mod fallback;
mod ladder;
pub mod levels;
pub mod opening;

pub use computer::Computer;
pub use levels::Level;
