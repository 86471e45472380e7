//! How the computer decides, for the engine, the runner and the server alike: its levels, balancing
//! and opening decisions.

pub mod balance;
pub mod levels;
pub mod swap2;
